#include "tactus/pose/poser.hpp"

#include <thread>

#include "common/random_characters.hpp"
#include "pose/kernel/kernel.hpp"
#include "sample/mannequin.hpp"
#include "support/results.hpp"
#include "support/simd_paths.hpp"
#include "support/wild_pack.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/math/real.hpp"
#include "tactus/math/trigonometry.hpp"

namespace tactus::test {
namespace {

class Posing : public testing::Test {
 protected:
  std::uint64_t checksum_of(const std::vector<Layer>& layers) {
    must(poser.pose(layers, pose));
    return pose.checksum();
  }

  [[nodiscard]] std::size_t joint(std::string_view name) const {
    return pack.rig().find_joint(name).value();
  }

  const Pack pack = must(bake(apps::make_mannequin())).pack;
  const Clip* walk = pack.find_clip("Walk");
  const Clip* wave = pack.find_clip("Wave");
  Poser poser{pack.rig()};
  ModelPose pose{pack.rig()};
};

TEST_F(Posing, EveryPathGivesTheSameBitsEvenForNonsense) {
  for (const SimdPath path : simd_paths_to_test()) {
    ASSERT_NE(detail::find_kernel(path), nullptr) << to_string(path);
    for (std::uint64_t seed = 100; seed < 160; ++seed) {
      const Pack wild = make_wild_pack(seed);
      ASSERT_EQ(checksum_of_random_poses(wild, path, 30),
                checksum_of_random_poses(wild, SimdPath::scalar, 30))
          << to_string(path) << ", seed " << seed;
    }
  }
}

TEST_F(Posing, APathThatCannotRunFallsBackToScalar) {
  const SimdPath foreign = best_simd_path() == SimdPath::neon ? SimdPath::avx2 : SimdPath::neon;
  ASSERT_EQ(detail::find_kernel(foreign), nullptr);
  EXPECT_EQ(checksum_of_random_poses(pack, foreign, 3),
            checksum_of_random_poses(pack, SimdPath::scalar, 3));
}

TEST_F(Posing, AResultDoesNotDependOnWhatCameBefore) {
  const std::uint64_t first = checksum_of({{walk, 20}});
  const JointMask half(pack.rig(), Fixed::ratio(1, 2));
  EXPECT_NE(checksum_of({{wave, 50}, {walk, 3, 1, BlendMode::add, &half}}), first);
  EXPECT_NE(checksum_of({{walk, 20 + Fixed::ratio(1, 100)}}), first);
  EXPECT_EQ(checksum_of({{walk, 20}}), first);
}

TEST_F(Posing, TheEndsOfAClipHold) {
  EXPECT_EQ(checksum_of({{wave, Fixed::min()}}), checksum_of({{wave, 0}}));
  EXPECT_EQ(checksum_of({{wave, Fixed::max()}}), checksum_of({{wave, wave->length() + 1}}));
}

TEST_F(Posing, LayersWithoutWeightChangeNothing) {
  EXPECT_EQ(checksum_of({{wave, 9, 0}, {walk, 5}, {wave, 9, 0, BlendMode::add}}),
            checksum_of({{walk, 5}}));
  EXPECT_EQ(checksum_of({{wave, 9, 0}}), checksum_of({}));
  EXPECT_NEAR(to_double(pose.position(joint("head")).y), 1.65, 1e-5);
}

TEST_F(Posing, TheChecksumCoversMorphWeights) {
  source::Model model = apps::make_mannequin();
  model.morphs[0].rest = 0.5;
  const Pack other = must(bake(model)).pack;
  ModelPose other_pose(other.rig());
  must(Poser(other.rig()).pose(std::span<Layer>(), other_pose));
  EXPECT_NE(other_pose.checksum(), checksum_of({}));
  EXPECT_EQ(other_pose.matrix(joint("visor")), pose.matrix(joint("visor")));
}

TEST_F(Posing, AMaskLimitsALayerToABranch) {
  JointMask arm(pack.rig());
  arm.set_branch(joint("arm.r"), 1);
  EXPECT_EQ(arm.weight(joint("hand.r")), 1);
  EXPECT_EQ(arm.weight(joint("thigh.r")), 0);

  checksum_of({{walk, 10}});
  const ModelPose walking = pose;
  checksum_of({{walk, 10}, {wave, 10, 1, BlendMode::over, &arm}});
  EXPECT_LT(to_double(length(pose.position(joint("visor")) - walking.position(joint("visor")))),
            5e-5);
  EXPECT_GT(pose.position(joint("hand.r")).y, pose.position(joint("head")).y);
}

TEST_F(Posing, BatchesSinglesAndTheTwoStepsAgree) {
  apps::RandomCharacters crowd(pack, 37, 2);
  must(poser.pose(crowd.characters()));
  LocalPose local(pack.rig());
  for (const Character& character : crowd.characters()) {
    must(poser.pose(character.layers, pose));
    EXPECT_EQ(pose.checksum(), character.pose->checksum());
    must(poser.blend(character.layers, local));
    must(poser.to_model(local, pose));
    EXPECT_EQ(pose.checksum(), character.pose->checksum());
  }
  EXPECT_TRUE(poser.pose(std::span<const Character>()));
}

TEST_F(Posing, ThreadsShareAPack) {
  apps::RandomCharacters alone(pack, 400, 3);
  must(poser.pose(alone.characters()));

  apps::RandomCharacters shared(pack, 400, 3);
  std::vector<std::thread> threads;
  for (std::size_t first = 0; first < 400; first += 100) {
    threads.emplace_back([&, first] {
      Poser own(pack.rig());
      for (int repeat = 0; repeat < 20; ++repeat) {
        EXPECT_TRUE(own.pose(shared.characters().subspan(first, 100)));
      }
    });
  }
  for (std::thread& thread : threads) {
    thread.join();
  }
  EXPECT_EQ(shared.checksum(), alone.checksum());
}

TEST_F(Posing, SkinningMatricesAgreeOnEveryPath) {
  checksum_of({{walk, 10}});
  const Skin& skin = pack.skins()[0];
  std::vector<Matrix3x4<float>> scalar(skin.bindings.size());
  must(Poser(pack.rig(), SimdPath::scalar).skinning_matrices(pose, skin, scalar));
  for (const SimdPath path : simd_paths_to_test()) {
    std::vector<Matrix3x4<float>> found(scalar.size());
    must(Poser(pack.rig(), path).skinning_matrices(pose, skin, found));
    for (std::size_t i = 0; i < 12 * found.size(); ++i) {
      EXPECT_NEAR(found[i / 12][i / 4 % 3][i % 4], scalar[i / 12][i / 4 % 3][i % 4], 1e-6);
    }
  }
}

TEST(LocalPose, IsInSourceUnitsUnderAScaledArmature) {
  const source::Model model{.joints = {{"armature", std::nullopt, {.scale = {0.01, 0.01, 0.01}}},
                                       {"elbow", 0, {.translation = {0, 100, 0}}},
                                       {"hand", 1, {.translation = {0, 50, 0}}}}};
  const Rig rig = must(bake(model)).pack.rig();
  LocalPose local(rig);
  EXPECT_EQ(local.scale(0).x, Fixed::ratio(1, 100));
  EXPECT_EQ(local.translation(1), (Vec3{0, 100, 0}));

  local.set_translation(1, {0, 200, 0});
  local.set_rotation(1, Quat::from_axis_angle({0, 0, 1}, pi / 2));
  local.set_scale(1, {1, 2, 1});
  ModelPose pose(rig);
  must(Poser(rig).to_model(local, pose));
  EXPECT_LT(to_double(length(pose.position(2) - Vec3{-1, 2, 0})), 1e-4);
  EXPECT_NEAR(to_double(pose.basis(2)[1].x), -0.02, 1e-5);

  local.set_scale(2, {1, 1, Fixed::max()});
  must(Poser(rig).to_model(local, pose));
  EXPECT_GT(to_double(pose.basis(2)[2].z), 0.15);

  local.set_translation(1, {Fixed::max(), Fixed::min(), 0});
  EXPECT_GT(local.translation(1).x, 10'000);
  EXPECT_LT(local.translation(1).y, -10'000);
}

TEST_F(Posing, AClipBakedApartPlaysOnTheSameSkeleton) {
  source::Model model = apps::make_mannequin();
  std::erase_if(model.clips, [](const source::Clip& clip) { return clip.name != "Wave"; });
  const Pack library = must(bake(model)).pack;
  EXPECT_EQ(checksum_of({{library.find_clip("Wave"), 7}}), checksum_of({{wave, 7}}));
}

TEST_F(Posing, WrongArgumentsAreErrorsThatWriteNothing) {
  const std::uint64_t before = checksum_of({{walk, 5}});
  const Pack other = make_wild_pack(1);
  const JointMask other_mask(other.rig());
  LocalPose other_local(other.rig());
  ModelPose other_pose(other.rig());
  const auto posing = [&](const Layer& layer) {
    return poser.pose(std::array{Layer{wave}, layer}, pose);
  };
  EXPECT_TRUE(fails_with(posing({nullptr}), "layer 1: it has no clip"));
  EXPECT_TRUE(fails_with(posing({other.clips().data()}), "baked for another rig"));
  EXPECT_TRUE(fails_with(posing({walk, 0, -1}), "from 0 to 1024"));
  EXPECT_TRUE(fails_with(posing({walk, 0, 1025}), "from 0 to 1024"));
  EXPECT_TRUE(fails_with(posing({walk, 0, 2, BlendMode::add}), "from -1 to 1"));
  EXPECT_TRUE(fails_with(posing({.clip = walk, .mask = &other_mask}), "mask"));
  EXPECT_TRUE(fails_with(posing({.clip = walk, .reference = &other_local}), "reference"));
  EXPECT_TRUE(fails_with(poser.pose(std::span<Layer>(), other_pose), "another rig"));
  EXPECT_TRUE(fails_with(poser.blend(std::span<Layer>(), other_local), "another rig"));
  EXPECT_TRUE(fails_with(poser.to_model(other_local, pose), "another rig"));
  EXPECT_TRUE(fails_with(poser.pose(std::array{Character{{}, &pose}, Character{}}), "character 1"));
  EXPECT_EQ(pose.checksum(), before);

  std::vector<Matrix3x4<float>> palette(3);
  EXPECT_TRUE(fails_with(poser.skinning_matrices(pose, pack.skins()[0], palette), "room for 17"));
  EXPECT_TRUE(fails_with(poser.skinning_matrices(pose, {"", {{99}}}, palette), "another rig"));
}

}  // namespace
}  // namespace tactus::test
