#include "support/puppet.hpp"
#include "support/random_game.hpp"
#include "support/stored.hpp"
#include "support/test_scene.hpp"
#include "tactus/math/hash.hpp"

namespace tactus::test {
namespace {

using Matrices = std::vector<Matrix3x4<float>>;

template <typename Expected>
void expect_near_each(std::span<const Matrix3x4<float>> found, Expected expected_at) {
  for (std::size_t index = 0; index < found.size(); ++index) {
    const auto expected = expected_at(index);
    for (std::size_t i = 0; i < 12; ++i) {
      const auto value = static_cast<double>(expected[i / 4][i % 4]);
      ASSERT_NEAR(found[index][i / 4][i % 4], value, 3e-4 * (1 + std::abs(value))) << index;
    }
  }
}

/// The exact pose is the oracle: it shares no arithmetic with the floats after the blend.
void check_batch(const World& world, const Rig& rig, Fixed time, const Skin* skin, SimdPath path) {
  Poser poser(rig, path);
  const std::vector<Entity> entities = world.entities();
  const std::size_t each = skin != nullptr ? skin->bindings.size() : rig.joint_count();
  Matrices all(entities.size() * each);
  std::vector<float> morphs(entities.size() * rig.morph_count());
  must(poser.pose(world, {entities, time, skin, all, morphs}));

  Sample sample;
  LocalPose local(rig);
  ModelPose exact(rig);
  Matrices one(each);
  for (std::size_t index = 0; index < entities.size(); ++index) {
    const std::span own = std::span(all).subspan(index * each, each);
    must(world.sample_at(entities[index], time, sample));
    must(poser.blend(sample, local));
    must(poser.to_matrices(local, one, skin));
    EXPECT_TRUE(std::ranges::equal(own, one));

    must(poser.to_model(local, exact));
    if (skin != nullptr) {
      must(poser.skinning_matrices(exact, *skin, one));
      expect_near_each(own, [&](std::size_t binding) { return one[binding]; });
    } else {
      expect_near_each(own, [&](std::size_t joint) { return exact.matrix(joint); });
    }
    for (std::size_t morph = 0; morph < rig.morph_count(); ++morph) {
      EXPECT_NEAR(morphs[index * rig.morph_count() + morph], to_double(exact.morph_weight(morph)),
                  1e-4);
    }
  }
}

TEST(EntityBatch, GivesEachEntitysExactPoseAsFloatsInARandomGame) {
  for (const Pack& pack : {puppet_pack(), stored_pack(TESTS_FOLDER "/determinism/imp-v1.tactus")}) {
    const Library library = puppet_library(pack);
    const auto give_input = pack.molang() != nullptr ? give_molang_input : give_random_input;
    World world = must(World::create());
    for (Tick tick = 1; tick < 120; ++tick) {
      must(world.advance(tick));
      give_input(world, library, hash_combine(7, tick));
      for (const SimdPath path : supported_simd_paths()) {
        check_batch(world, pack.rig(), tick + Fixed::ratio(tick % 3, 3), nullptr, path);
      }
    }
    EXPECT_GT(world.entities().size(), 1);
  }
}

TEST(EntityBatch, GivesSkinningMatricesAndMorphsOfThePastToo) {
  const Pack pack = stored_pack(TESTS_FOLDER "/determinism/mannequin-v1.tactus");
  ASSERT_GT(pack.rig().morph_count(), 0);
  const Library library = must(Library::create({.packs = {{pack}}}));
  World world = must(World::create());
  for (const Clip& clip : pack.clips()) {
    must(world.apply(must(world.spawn(library)), "body", Play{{clip.name()}}));
  }
  must(world.advance(20));
  must(world.apply(world.entities()[0], "body", Play{{"Run"}}));
  for (const SimdPath path : supported_simd_paths()) {
    for (const Fixed time : {Fixed(20), Fixed::ratio(27, 2)}) {
      check_batch(world, pack.rig(), time, pack.skins().data(), path);
    }
  }
}

TEST(EntityBatch, WritesNothingIfAnythingIsWrong) {
  const Pack other = stored_pack(TESTS_FOLDER "/determinism/mannequin-v1.tactus");
  TestScene scene(puppet_library(puppet_pack()));
  const Entity foreign = must(scene.world.spawn(must(Library::create({"other", {{other}}}))));
  const Rig& rig = puppet_pack().rig();
  Poser poser(rig);
  Matrices out(2 * rig.joint_count());
  const auto pose = [&](std::vector<Entity> entities, std::optional<Fixed> time = {}) {
    return poser.pose(scene.world, {.entities = entities, .time = time, .matrices = out});
  };
  const Skin wild{.bindings = {{.joint = 999}}};
  EXPECT_TRUE(fails_with(pose({scene.entity, foreign}), "entity 1 has another rig"));
  EXPECT_TRUE(fails_with(pose({scene.entity, {0, 9}}), "stale"));
  EXPECT_TRUE(fails_with(pose({scene.entity}, 5), "outside the history"));
  EXPECT_TRUE(fails_with(pose({scene.entity, scene.entity, scene.entity}), "room for"));
  EXPECT_TRUE(fails_with(poser.pose(scene.world, {.skin = &wild}), "skin"));
  EXPECT_TRUE(fails_with(poser.to_matrices(LocalPose(other.rig()), out), "another rig"));
  EXPECT_EQ(out, Matrices(out.size()));
  EXPECT_TRUE(pose({}));
  EXPECT_TRUE(pose({scene.entity, scene.entity}));
  EXPECT_NE(out, Matrices(out.size()));
}

}  // namespace
}  // namespace tactus::test
