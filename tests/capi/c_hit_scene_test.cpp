// Overrides, attachments and hit scenes, through the C interface.

#include <array>

#include <gtest/gtest.h>

#include "capi/c_status.hpp"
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
  const tactus_override turn{"turn", "hips", TACTUS_OVERRIDE_ROTATION};
  ok(tactus_pack_with_overrides(plain, &turn, 1, &pack));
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

  tactus_world_free(world);
  EXPECT_EQ(tactus_hit_scene_placement(scene, child, nullptr, &placement), TACTUS_REFUSED);
  tactus_hit_scene_free(scene);
  tactus_library_free(library);
  tactus_pack_free(pack);
  tactus_pack_free(plain);
}

}  // namespace
}  // namespace tactus::test
