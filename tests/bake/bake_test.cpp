#include "tactus/bake/bake.hpp"

#include <algorithm>
#include <numeric>

#include "pack/clip_data.hpp"
#include "sample/mannequin.hpp"
#include "support/results.hpp"
#include "tactus/math/limits.hpp"
#include "tactus/math/real.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::test {
namespace {

using source::Channel;
using source::Interpolation;

constexpr Fixed epsilon = Fixed::from_raw(1);

/// Two bound joints 2 m apart, whose root moves along x through the given keys.
source::Model slider(const std::vector<double>& times, const std::vector<double>& xs,
                     Interpolation interpolation = Interpolation::linear) {
  source::Track track{.interpolation = interpolation, .times = times};
  for (const double x : xs) {
    track.values.insert(track.values.end(), {x, 0, 0});
  }
  return {.joints = {{"root"}, {"tip", 0, {.translation = {0, 2, 0}}}},
          .clips = {{"Slide", {track}}},
          .skins = {{"Skin", {{0}, {1}}}}};
}

double x_at(const Pack& pack, Fixed tick) {
  ModelPose pose(pack.rig());
  const Layer layer{.clip = pack.clips().data(), .position = tick};
  must(Poser(pack.rig()).pose({&layer, 1}, pose));
  return pose.matrix(0)[0][3];
}

std::vector<std::int64_t> frame_times(const Pack& pack) {
  return pack.clips()[0].data().frames.times();
}

TEST(Bake, LengthsKeepTheirFraction) {
  EXPECT_EQ(must(bake(slider({0, 17.0 / 24}, {0, 1}))).pack.clips()[0].length(),
            Fixed::ratio(85, 2));
}

TEST(Bake, ALengthNearAWholeTickSnapsAndTheLastKeyIsStillReached) {
  const Pack pack = must(bake(slider({0, 0.1667}, {0, 1}))).pack;  // 10.002 ticks.
  EXPECT_EQ(pack.clips()[0].length(), 10);
  EXPECT_NEAR(x_at(pack, 10), 10 / 10.002, 5e-5);
  EXPECT_NEAR(x_at(pack, 11), 1, 5e-5);
}

TEST(Bake, AStepKeyNearAWholeTickSnapsOntoIt) {
  const Pack pack = must(bake(slider({0, 0.1667, 0.3333}, {0, 1, 2}, Interpolation::step))).pack;
  EXPECT_NEAR(x_at(pack, 10 - epsilon), 0, 1e-4);
  EXPECT_NEAR(x_at(pack, 10), 1, 1e-4);
  EXPECT_NEAR(x_at(pack, 20 - epsilon), 1, 1e-4);
  EXPECT_NEAR(x_at(pack, 20), 2, 1e-4);
}

TEST(Bake, AStepIsAPairOfFramesAndARepeatedValueIsNot) {
  const Pack pack = must(bake(slider({0, 0.125, 0.25}, {0, 1, 1}, Interpolation::step))).pack;
  const Fixed jump = Fixed::ratio(15, 2);
  EXPECT_EQ(frame_times(pack),
            (std::vector<std::int64_t>{0, jump.raw() - 1, jump.raw(), Fixed(15).raw()}));
}

TEST(Bake, OtherKeysSnapOnlyOnRequest) {
  const source::Model model = slider({0, 0.1667, 0.5}, {0, 1, 0});
  EXPECT_EQ(frame_times(must(bake(model)).pack)[1], to_fixed(10.002).raw());
  EXPECT_EQ(frame_times(must(bake(model, {.snap_all_keys = true})).pack)[1], Fixed(10).raw());
}

TEST(Bake, AZeroLengthClipIsOnePoseAtAnyTime) {
  const Pack pack = must(bake(slider({0}, {1.5}))).pack;
  EXPECT_EQ(pack.clips()[0].length(), 0);
  EXPECT_EQ(pack.clips()[0].frame_count(), 1);
  for (const Fixed tick : {Fixed::min(), Fixed(0), Fixed::max()}) {
    EXPECT_EQ(x_at(pack, tick), 1.5);
  }
}

TEST(Bake, OnlyWhatMovesHasKeys) {
  const Pack moving = must(bake(slider({0, 1}, {0, 1}))).pack;
  EXPECT_EQ(moving.clips()[0].data().narrow.keys.size(), 2);
  const Pack still = must(bake(slider({0, 0.5, 1}, {1, 1, 1}))).pack;
  EXPECT_EQ(still.clips()[0].frame_count(), 1);
  EXPECT_EQ(still.clips()[0].length(), 60);
}

TEST(Bake, AClipWithNoTracksIsTheRestPose) {
  source::Model model = slider({0}, {0});
  model.joints[0].rest.translation[0] = 0.5;
  model.clips[0].tracks.clear();
  EXPECT_EQ(x_at(must(bake(model)).pack, 3), 0.5);
}

TEST(Bake, DistantCamerasAndCharactersDoNotLoosenTheTolerance) {
  source::Model model = slider({0, 1}, {0, 1});
  model.joints.push_back({"camera", std::nullopt, {.translation = {50, 0, 0}}});
  model.joints.push_back({"twin", std::nullopt, {.translation = {-50, 0, 0}}});
  model.joints.push_back({"twin's tip", 3, {.translation = {0, 1, 0}}});
  model.skins.push_back({"Twin", {{3}, {4}}});
  model.clips[0].tracks.push_back({.target = 2, .times = {0, 1}, .values = {50, 0, 0, 60, 0, 0}});
  EXPECT_EQ(must(bake(model)).rig_size, 2);

  model.skins.clear();
  model.joints[1].rest.translation[1] = 3;
  model.clips[0].tracks.push_back(
      {.channel = Channel::scale, .target = 1, .times = {0}, .values = {1, 1, 1}});
  EXPECT_EQ(must(bake(model)).rig_size, 3);
}

TEST(Bake, APivotIsMeasuredByItsMeshAndOtherwiseTakenToBeInMetres) {
  source::Model model = slider({0, 1}, {0, 200});
  model.joints[1].rest.translation[1] = 1e-8;
  EXPECT_EQ(must(bake(model)).rig_size, 2);

  model.meshes.push_back({"Ball", {{.positions = {{0, -0.02, 0}, {0, 0.02, 0}}}}});
  model.instances.emplace_back();
  EXPECT_EQ(must(bake(model)).rig_size, 0.04);
}

TEST(Bake, ALongStraightLineNeedsOnlyItsKeys) {
  const Pack pack = must(bake(slider({0, 100}, {0, 3000}))).pack;
  EXPECT_EQ(pack.clips()[0].frame_count(), 2);
  EXPECT_NEAR(x_at(pack, 4321), 4321.0 / 2, 2e-4);
}

TEST(Bake, WildCurvesOnFewKeysCannotTakeMinutes) {
  source::Model model = slider({0, 1}, {0, 0}, Interpolation::cubic);
  model.clips[0].tracks[0].in_tangents = {0, 0, 0, 2e4, 0, 0};
  model.clips[0].tracks[0].out_tangents = {2e4, 0, 0, 0, 0, 0};
  while (model.morphs.size() < 1000) {
    model.morphs.push_back({std::to_string(model.morphs.size())});
  }
  EXPECT_TRUE(fails_with(bake(model), "bend too wildly"));
}

TEST(Bake, ProgressRisesToOne) {
  std::vector<double> fractions;
  const auto record = [&](std::string_view /*clip*/, double done) { fractions.push_back(done); };
  must(bake(apps::make_mannequin(), {.on_progress = record}));
  ASSERT_GT(fractions.size(), 100);
  EXPECT_TRUE(std::ranges::is_sorted(fractions));
  EXPECT_LT(fractions.front(), 0.01);
  EXPECT_EQ(fractions.back(), 1);
}

TEST(Bake, GivesTheSameBytesEachTime) {
  const source::Model model = apps::make_mannequin();
  EXPECT_EQ(must(bake(model)).pack.to_bytes(), must(bake(model)).pack.to_bytes());
}

TEST(Bake, SaysWhenARigCannotFit) {
  EXPECT_TRUE(fails_with(bake(slider({0, 1}, {0, 1e7})),
                         "does not fit the fixed-point range: joint \"root\" goes 1e+07 units"));
  source::Model model = slider({0}, {0});
  model.joints[0].rest.scale = model.joints[1].rest.scale = {1e30, 1e30, 1e30};
  EXPECT_TRUE(fails_with(bake(model), "does not fit the fixed-point range"));

  model = slider({0}, {0});
  model.morphs.push_back({"smile", 0, 5000});
  EXPECT_TRUE(fails_with(bake(model), "morph \"smile\": the value 5000 does not fit"));
}

TEST(Bake, FailsRatherThanMissTheTolerance) {
  // The child undoes a squash that has already rounded its parent's axis away.
  source::Model model = slider({0}, {0});
  model.joints[0].rest.scale = {1, 1, 1e-7};
  model.joints[1].rest.scale = {1, 1, 1e7};
  model.joints.push_back({"end", 1, {.translation = {0, 0, 1}}});
  model.skins[0].bindings.push_back({2});
  EXPECT_TRUE(fails_with(bake(model), "fixed"));
}

TEST(Bake, RefusesBadOptions) {
  const source::Model model = slider({0}, {0});
  EXPECT_TRUE(fails_with(bake(model, {.tick_rate = 0}), "tick rate"));
  EXPECT_TRUE(fails_with(bake(model, {.tolerance_mm = 0}), "tolerance"));
  EXPECT_TRUE(fails_with(bake(model, {.tolerance_mm = std::nan("")}), "tolerance"));
}

TEST(Bake, RefusesAModelThatIsNotValid) {
  const auto baking = [](auto change) {
    source::Model model = slider({0, 1}, {0, 1});
    change(model);
    return bake(model);
  };
  using Model = source::Model;
  EXPECT_TRUE(fails_with(baking([](Model& m) { m.joints[0].parent = 1; }), "follow its parent"));
  EXPECT_TRUE(fails_with(baking([](Model& m) { m.joints[1].name = "root"; }), "appears twice"));
  EXPECT_TRUE(fails_with(baking([](Model& m) { m.clips[0].name = "\xFF"; }), "not UTF-8"));
  EXPECT_TRUE(fails_with(baking([](Model& m) { m.clips[0].tracks[0].target = 2; }), "joint 2"));
  EXPECT_TRUE(fails_with(baking([](Model& m) { m.clips[0].tracks[0].channel = Channel::rotation; }),
                         "values do not match"));
  EXPECT_TRUE(fails_with(baking([](Model& m) { m.instances.emplace_back(); }), "mesh 0"));
}

TEST(Bake, RefusesTooMuchWorkBeforeDoingIt) {
  EXPECT_TRUE(fails_with(bake(slider({0, 1e9}, {0, 1})), "it has a key at 1e+09 s"));

  std::vector<double> times;
  while (times.size() < 2040) {
    times.push_back(static_cast<double>(times.size()));
  }
  source::Model model = slider(times, times);
  while (model.joints.size() < limits::joints) {
    model.joints.push_back({std::to_string(model.joints.size())});
  }
  for (const char* name : {"2", "3", "4", "5"}) {
    model.clips.push_back({name, model.clips[0].tracks});
  }
  EXPECT_TRUE(fails_with(bake(model), "the clips together need more than 8192 frames"));

  times.resize(3000, 0);
  std::iota(times.begin(), times.end(), 0);
  model.clips = slider(times, times).clips;
  EXPECT_TRUE(fails_with(bake(model), "clip \"Slide\": it needs more than 2048 frames"));
}

}  // namespace
}  // namespace tactus::test
