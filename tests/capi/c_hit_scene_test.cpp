// Overrides, attachments and hit scenes, through the C interface.

#include <array>

#include <gtest/gtest.h>

#include "capi/c_calls.hpp"
#include "support/puppet.hpp"
#include "tactus/tactus.h"

namespace tactus::test {
namespace {

TEST(CHitScene, HitsAnOverriddenAndAttachedEntityInThePast) {
  constexpr tactus_fixed one = TACTUS_ONE;
  const std::vector<std::byte> bytes = puppet_pack().to_bytes();
  tactus_pack* plain = nullptr;
  tactus_pack* pack = nullptr;
  tactus_library* library = nullptr;
  tactus_world* world = nullptr;
  tactus_hit_scene* scene = nullptr;
  ok(tactus_pack_from_bytes(bytes.data(), bytes.size(), &plain));
  const char* turn =
      R"({"modifiers": [{"name": "turn", "type": "override", "joint": "hips", "channel": "rotation"}]})";
  ok(tactus_pack_with_character(plain, turn, &pack));
  const tactus_library_source source{pack, nullptr};
  ok(tactus_library_create("puppet", &source, 1, nullptr, 0, &library));
  ok(tactus_world_create(60, 64, &world));
  ok(tactus_hit_scene_create(world, 30, &scene));
  const tactus_hit_shape ball{"root", {.kind = TACTUS_SPHERE, .radius = one / 4}};
  ok(tactus_hit_scene_set_shapes(scene, library, &ball, 1));

  // Upside down, the parent's head is at 0.3 and not at 1.7.
  tactus_entity parent{};
  tactus_entity child{};
  ok(tactus_world_spawn(world, library, &parent));
  ok(tactus_world_spawn(world, library, &child));
  const std::array<tactus_fixed, 4> upside_down{one, 0, 0, 0};
  ok(tactus_world_set_parameter(world, parent, "turn.rotation", upside_down.data(), 4));
  ok(tactus_world_set_parameter(world, parent, "turn.weight", &one, 1));
  ok(tactus_world_attach(world, child, parent, "head", nullptr));
  EXPECT_EQ(tactus_world_attach(world, parent, child, "head", nullptr), TACTUS_REFUSED);
  for (tactus_tick tick = 1; tick <= 10; ++tick) {
    const tactus_placement placement{.position = {tick * one, 0, 0}, .scale = one};
    ok(tactus_world_advance(world, tick));
    ok(tactus_world_place(world, parent, &placement, 0));
    ok(tactus_hit_scene_update(scene));
  }

  const tactus_view view{4 * one + one / 2, 10};
  const tactus_vec3 origin{4 * one + one / 2, 5 * one, 0};
  const tactus_vec3 down{0, -10 * one, 0};
  tactus_scene_hit hit{};
  ok(tactus_hit_scene_raycast(scene, &origin, &down, 10 * one, &view, {}, &hit));
  EXPECT_EQ(hit.entity.index, child.index);
  EXPECT_NEAR(static_cast<double>(hit.point.y), 0.55 * one, 20);
  EXPECT_EQ(hit.normal.y, one);
  const tactus_shape probe{.kind = TACTUS_SPHERE, .center = origin, .radius = one};
  ok(tactus_hit_scene_sweep(scene, &probe, &down, &view, child, &hit));
  EXPECT_EQ(hit.entity.index, parent.index);
  ok(tactus_hit_scene_raycast(scene, &origin, &down, 10 * one, nullptr, {}, &hit));
  EXPECT_EQ(hit.shape, -1);

  tactus_placement placement{};
  ok(tactus_hit_scene_placement(scene, child, nullptr, &placement));
  EXPECT_EQ(placement.position.x, 10 * one);
  tactus_vec3 own{};
  ok(tactus_to_model_space(&placement, &origin, &own));
  EXPECT_NEAR(static_cast<double>(own.x), -5.5 * one, 20);
  EXPECT_NEAR(static_cast<double>(own.y), -4.7 * one, 20) << "it is upside down";
  ok(tactus_world_detach(world, child, &placement));
  std::size_t count = 1;
  ok(tactus_hit_scene_swing(scene, child, 0, nullptr, {}, &hit, &count));
  EXPECT_EQ(count, 1);
  EXPECT_GT(ask(tactus_hit_scene_pose_count, scene), 0);

  tactus_world_free(world);
  EXPECT_EQ(tactus_hit_scene_placement(scene, child, nullptr, &placement), TACTUS_REFUSED);
  tactus_hit_scene_free(scene);
  tactus_library_free(library);
  tactus_pack_free(pack);
  tactus_pack_free(plain);
}

TEST(CHitScene, ASampleSaysWhereAnEntityIsPlacedOrMounted) {
  CScene c(puppet_pack(),
           R"({"locators": [{"name": "grip", "joint": "hand", "position": [0, 0, 2]}]})");
  const tactus_placement there{.position = {c_one, 0, 0}, .scale = 2 * c_one};
  const tactus_entity sword = ask(tactus_world_spawn, c.world, c.library);
  ok(tactus_world_place(c.world, c.entity, &there, 1));
  ok(tactus_world_attach(c.world, sword, c.entity, "grip", nullptr));
  c.advance(1);
  EXPECT_EQ(ask(tactus_sample_placement, c.sample).scale, 2 * c_one);
  EXPECT_EQ(ask(tactus_sample_parent, c.sample).generation, 0);

  const tactus_view view{c_one, 1};
  ok(tactus_world_sample_view(c.world, sword, &view, c.sample));
  std::size_t joint = 0;
  EXPECT_EQ(ask(tactus_sample_mount, c.sample, c.library, &joint).position.z, 2 * c_one);
  EXPECT_EQ(joint, ask(tactus_library_find_joint, c.library, "hand"));
  EXPECT_EQ(ask(tactus_sample_parent, c.sample).generation, c.entity.generation);
  tactus_placement none;
  EXPECT_TRUE(fails_as(tactus_sample_placement(c.sample, &none), TACTUS_REFUSED, "no placement"));
  ok(tactus_sample_override_placement(c.sample, &there));
  EXPECT_EQ(ask(tactus_sample_placement, c.sample).position.x, c_one);
}

TEST(CHitScene, APacksShapesArePlacedAndSwept) {
  CScene c(puppet_pack());
  const tactus_pack* pack =
      c.make(tactus_pack_free, tactus_pack_with_character, c.pack, R"({"hit_shapes": [
      {"joint": "head", "type": "sphere", "radius": 0.25},
      {"joint": "arm", "type": "capsule", "from": [0, 0, 0], "to": [0, -0.5, 0], "radius": 0.125},
      {"joint": "chest", "type": "box", "half_size": [0.125, 0.125, 0.125]}]})");
  const std::vector list = ask_all(tactus_pack_hit_shapes, pack);
  ASSERT_EQ(list.size(), 3);
  EXPECT_STREQ(list[1].joint, "arm");
  EXPECT_EQ(list[1].shape.to.y, -c_one / 2);
  EXPECT_EQ(list[2].shape.half_size.x, c_one / 8);

  // The placement is that of the chest, so the head is 0.3 above it.
  tactus_hit_shapes* shapes = c.make(tactus_hit_shapes_free, tactus_hit_shapes_create_below,
                                     c.library, list.data(), 1, "chest");
  const tactus_placement chest{.position = {0, 10 * c_one, 0}, .scale = c_one};
  c.advance(1);
  ok(tactus_hit_shapes_place_at(shapes, c.sample, &chest));
  const tactus_shape head = ask_all(tactus_hit_shapes_placed, shapes).at(0);
  EXPECT_NEAR(tactus_fixed_to_double(head.center.y), 10.3, 1e-3);

  const tactus_vec3 above{0, 12 * c_one, 0};
  const tactus_vec3 down{0, -4 * c_one, 0};
  const tactus_shape point{.kind = TACTUS_SPHERE, .center = above};
  const tactus_scene_hit hit = ask(tactus_hit_shapes_sweep, shapes, &point, &down);
  EXPECT_NEAR(tactus_fixed_to_double(hit.point.y), 10.55, 1e-3);
  EXPECT_EQ(hit.normal.y, c_one);
  EXPECT_NEAR(tactus_fixed_to_double(ask(tactus_shape_raycast, &head, &above, &down, 9 * c_one)),
              1.45, 1e-3);
  EXPECT_EQ(ask(tactus_shape_raycast, &head, &above, &down, c_one), -1);
  EXPECT_EQ(ask(tactus_shapes_overlap, &head, &point), 0);
  EXPECT_EQ(ask(tactus_shapes_overlap, &head, &head), 1);
}

}  // namespace
}  // namespace tactus::test
