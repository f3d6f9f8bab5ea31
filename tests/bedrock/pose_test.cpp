// Poses of Bedrock models, beside values worked out by hand and an evaluator in doubles.

#include <numbers>

#include "bedrock/models.hpp"
#include "bedrock/oracle.hpp"
#include "molang/evaluate.hpp"
#include "support/files.hpp"
#include "support/random.hpp"
#include "tactus/pose/clip_preview.hpp"

namespace tactus::test {
namespace {

testing::AssertionResult agrees(const ModelPose& pose,
                                const std::map<std::string, RealFrame>& expected) {
  std::size_t compared = 0;
  for (std::size_t joint = 0; joint < pose.rig().joint_count(); ++joint) {
    const auto frame = expected.find(in_lower_case(std::string(pose.rig().joint_name(joint))));
    for (std::size_t cell = 0; cell < 12 && frame != expected.end(); ++cell) {
      const double found = pose.matrix(joint)[cell / 4][cell % 4];
      const double exact = frame->second[cell / 4][cell % 4];
      if (!(std::abs(found - exact) < 2e-4 * (1 + std::abs(exact)))) {
        return testing::AssertionFailure()
               << frame->first << " has " << found << " in cell " << cell << ", not " << exact;
      }
      compared += cell == 0 ? 1 : 0;
    }
  }
  return testing::AssertionResult(compared == expected.size()) << "some bones are missing";
}

/// Every query and variable has a value of its own.
Variables random_variables(const Pack& pack, Random& random) {
  Variables variables{{"query.life_time", random.between(0, 1000)}};
  for (const molang::Name& name : pack.molang()->names()) {
    variables[name.text] = random.between(0, 2);
  }
  return variables;
}

/// Returns how many clips it compared.
int compare_with_doubles(const std::filesystem::path& path, int samples) {
  const Pack pack = bake_path(path);
  const BedrockOracle oracle = BedrockOracle::read(path);
  Random random(1);
  int compared = 0;
  for (const auto& [name, real_clip] : oracle.clips) {
    // The imp's "Guard" has statements, which the oracle does not know.
    if (name == "Guard") {
      continue;
    }
    const double length = to_double(pack.find_clip(name)->length());
    for (int sample = 0; sample < samples; ++sample) {
      const Fixed tick = to_fixed(random.between(0, length != 0 ? length : 600));
      const Variables variables = random_variables(pack, random);
      EXPECT_TRUE(agrees(pose_at(pack, name, tick, variables),
                         oracle.pose({{name, seconds(to_double(tick))}}, variables)))
          << path << ", " << name << " at " << tick.to_string();
    }
    ++compared;
  }
  return compared;
}

Triple tip_of(const std::string& root_channels, Fixed tick = 0) {
  const Pack pack = stick_pack(R"("a": {"bones": {"root": {)" + root_channels + "}}}");
  const auto [x, y, z] = pose_at(pack, "a", tick).matrix(1);
  const auto rounded = [](double value) { return std::round(value * 1e4) / 1e4; };
  return {rounded(x[3]), rounded(y[3]), rounded(z[3])};
}

TEST(BedrockPose, AxesAreTheEditors) {
  EXPECT_EQ(tip_of(R"("position": [16, 32, 48])"), Triple({-1, 3, 3}));
  EXPECT_EQ(tip_of(R"("rotation": [90, 0, 0])"), Triple({0, 0, -1}));
  EXPECT_EQ(tip_of(R"("rotation": [0, 0, 90])"), Triple({-1, 0, 0}));
  EXPECT_EQ(tip_of(R"("rotation": [90, 90, 0])"), Triple({1, 0, 0}));
  EXPECT_EQ(tip_of(R"("rotation": [90, 90, 90], "scale": 2)"), Triple({0, 2, 0}));
  EXPECT_EQ(tip_of(R"("rotation": [{"x": 90}, {"z": 90}])"), Triple({-1, 0, 0}));
  EXPECT_EQ(tip_of(R"("rotation": [{"z": 90}, {"x": 90}])"), Triple({0, 0, -1}));
}

TEST(BedrockPose, AFullTurnGoesAllTheWayRound) {
  EXPECT_EQ(tip_of(R"("rotation": {"0": 0, "1": [360, 0, 0]})", 30), Triple({0, -1, 0}));
}

TEST(BedrockPose, AKeyHasAValueOnEachSide) {
  const char* keys = R"("position": {"1": {"pre": [0, 0, 16], "post": [0, 0, 32]},
                                     "2": {"pre": [0, 0, 48], "post": [0, 0, 64]}})";
  EXPECT_EQ(tip_of(keys, 59)[2], 1);
  EXPECT_EQ(tip_of(keys, 60)[2], 2);
  EXPECT_EQ(tip_of(keys, 90)[2], 2.5);
  EXPECT_EQ(tip_of(keys, 120)[2], 4);
}

TEST(BedrockPose, AStepEasingOfOneHoldsAndDoesNotHang) {
  for (const std::string stairs : {"1", "0", "-3", "1.5"}) {
    const std::string keys =
        R"("position": {"0": 0, "1": {"vector": 16, "easing": "step", "easingArgs": [)" + stairs +
        "]}}";
    EXPECT_EQ(tip_of(keys, 59)[2], 0);
    EXPECT_EQ(tip_of(keys, 60)[2], 1);
  }
}

TEST(BedrockPose, AKeyKnowsItsSegmentAndWhatCameBefore) {
  EXPECT_EQ(tip_of(R"("position": {"0": "q.key_frame_lerp_time * 64", "1": 0})", 15)[2], 0.75);
  EXPECT_EQ(tip_of(R"("position": [0, "-8 - this", 0])"), Triple({0, 2, 0}));
}

TEST(BedrockPose, AFastSineIsRightAfterAYear) {
  const Pack pack = stick_pack(R"json("a": {"loop": true, "bones": {"root": {
      "position": [0, 0, "math.sin(q.anim_time * 2000) + math.cos(q.life_time * 2000)"]}}})json");
  StickScene scene(pack);
  scene.apply(Play{{"a"}});
  constexpr Tick year = Tick{60} * 86'400 * 365;
  for (Tick tick = year; tick < year + 20; ++tick) {
    scene.advance(tick);
    const double angle = static_cast<double>(tick * 100 % 1080) / 3 * std::numbers::pi / 180;
    EXPECT_NEAR(scene.shift(), std::sin(angle) + std::cos(angle), 0.001);
  }
}

TEST(BedrockPose, EveryEasingAgreesWithDoubles) {
  std::string keys = R"("0": 0)";
  int count = 0;
  for (const std::string ends : {"In", "Out", "InOut"}) {
    for (const char* curve :
         {"Sine", "Quad", "Cubic", "Quart", "Quint", "Expo", "Circ", "Back", "Elastic", "Bounce"}) {
      ++count;
      keys += ", \"" + std::to_string(count) + R"(": {"vector": )" +
              std::to_string(count % 2 * 40) + R"(, "easing": "ease)" + ends + curve +
              (ends == "Out" ? R"(", "easingArgs": [0.7]})" : "\"}");
    }
  }
  TemporaryFolder folder;
  folder.write("stick.json", stick_geometry);
  folder.write("a.json",
               R"({"animations": {"a": {"bones": {"root": {"position": {)" + keys + "}}}}}}");
  EXPECT_EQ(compare_with_doubles(folder.path(), 300), 1);
}

TEST(BedrockPose, ProjectsOfEachVersionAgreeWithDoubles) {
  const std::string rest = R"json(, "elements": [],
    "outliner": [{"uuid": "r", "name": "root", "origin": [1, 2, 3], "rotation": [10, 20, 30],
                  "children": [{"uuid": "t", "name": "tip", "origin": [4, 9, 2], "children": []}]}],
    "animations": [{"name": "a", "loop": "loop", "length": 3, "animators": {"r": {"keyframes": [
      {"channel": "rotation", "time": 2, "interpolation": "step", "data_points": [{"x": 5, "y": "6\n", "z": 7}]},
      {"channel": "rotation", "time": 0, "interpolation": "bezier", "data_points": [{"x": 0, "y": 9, "z": 0}],
       "bezier_left_time": [0, 0, 0], "bezier_right_time": [0.2, 0.9, 5], "bezier_right_value": [30, -20, 10]},
      {"channel": "rotation", "time": 1, "interpolation": "bezier", "data_points": [{"x": 50, "y": 0, "z": -40}]},
      {"channel": "rotation", "time": 3, "data_points": [{"x": 0, "y": "1 + q.anim_time * 9", "z": 0}]},
      {"channel": "position", "time": 0, "interpolation": "catmullrom", "data_points": [{"x": "2 - v.x", "y": 0, "z": 0}]},
      {"channel": "position", "time": 1, "data_points": [{"x": 8, "y": 3, "z": 1}, {"x": -8, "y": 3, "z": 1}]},
      {"channel": "position", "time": 2, "data_points": [{"x": 0, "y": 0, "z": 4}]}]}}}]})json";
  TemporaryFolder folder;
  for (const std::string version : {"3.6", "4.10", "5.0"}) {
    const std::string meta = R"({"meta": {"format_version": ")" + version + "\"}";
    EXPECT_EQ(compare_with_doubles(folder.write("a.bbmodel", meta + rest), 60), 1);
  }
}

TEST(BedrockPose, TheSamplesAgreeWithDoubles) {
  EXPECT_EQ(compare_with_doubles(imp_folder(), 40), 5);
  EXPECT_EQ(compare_with_doubles(TESTS_FOLDER "/../godot/examples/beetles/beetle", 5), 4);
}

TEST(BedrockPose, ControllersAddTheirAngles) {
  const Pack pack = bake_path(imp_folder());
  const BedrockOracle oracle = BedrockOracle::read(imp_folder());
  StickScene scene(pack);
  const Variables variables{{"query.look", 25}, {"query.speed", 0}, {"variable.mood", 1}};
  scene.set("query.look", 25);
  scene.apply(Play{{"Walk"}}, "legs");
  scene.apply(Play{{"Slash"}}, "arms");
  scene.apply(Play{{"Blink"}}, "face");
  scene.apply(SetWeight{Fixed::ratio(1, 4)}, "face");
  scene.apply(Play{{"Walk", {}, 2}}, "hurry");
  scene.apply(Play{{"Idle"}}, "tail");
  Poser poser(pack.rig());
  ModelPose pose(pack.rig());
  for (const int tick : {1, 4, 8, 11, 14}) {
    scene.advance(tick);
    must(poser.pose(scene.sample(), pose));
    const double now = seconds(tick);
    Variables names = variables;
    names["query.life_time"] = now;
    EXPECT_TRUE(agrees(
        pose,
        oracle.pose(
            {{"Walk", now}, {"Slash", now}, {"Blink", now, 0.25}, {"Walk", 2 * now}, {"Idle", now}},
            names)))
        << tick;
  }
}

TEST(BedrockPose, RealFilesAgreeWithDoubles) {
  if (real_bedrock_models().empty()) {
    GTEST_SKIP();
  }
  int clips = 0;
  for (const std::filesystem::path& path : real_bedrock_models()) {
    clips += compare_with_doubles(path, 6);
  }
  EXPECT_GT(clips, 50);
}

TEST(BedrockPose, AProjectAndItsExportAgree) {
  const std::optional<std::filesystem::path> folder = real_data("bedrock/microsoft/shapeshifter");
  if (!folder) {
    GTEST_SKIP();
  }
  const Pack project = bake_path(*folder / "shapeshifter.geo.bbmodel");
  const Pack exported =
      must(bake(must(import_bedrock_model(*folder / "shapeshifter.geo.json")).model)).pack;
  ASSERT_FALSE(project.clips().empty());
  for (const Clip& clip : project.clips()) {
    for (Fixed tick = 0; tick <= clip.length(); tick += Fixed::ratio(7, 4)) {
      const ModelPose pose = pose_at(project, clip.name(), tick);
      std::map<std::string, RealFrame> frames;
      for (std::size_t joint = 0; joint < project.rig().joint_count(); ++joint) {
        frames[in_lower_case(std::string(project.rig().joint_name(joint)))] = pose.matrix(joint);
      }
      ASSERT_TRUE(agrees(pose_at(exported, clip.name(), tick), frames)) << clip.name();
    }
  }
}

TEST(ClipPreview, PlaysAClipWithItsOwnClockFromTheStart) {
  const std::string clip = R"("slide": {"anim_time_update": "q.anim_time + 1",
      "bones": {"root": {"position": [0, "16 * q.anim_time", 0]}}})";
  const Pack pack = stick_pack(clip);
  ClipPreview preview(pack, *pack.find_clip("slide"));
  ModelPose pose(pack.rig());
  const auto height_at = [&](Tick tick) {
    must(preview.pose(tick, pose));
    return pose.matrix(*pack.rig().find_joint("root"))[1][3];
  };
  const double later = height_at(5);
  EXPECT_NEAR(later - height_at(2), 3, 1e-3);
  EXPECT_TRUE(fails_with(preview.pose(1'000'001, pose), "too late"));

  const Pack other = stick_pack(clip);
  EXPECT_TRUE(fails_with(ClipPreview(pack, *other.find_clip("slide")).pose(0, pose), "the pack's"));
  ClipPreview mixed(pack, *pack.find_clip("slide"), molang::Memory(*other.molang()));
  EXPECT_TRUE(fails_with(mixed.pose(0, pose), "the pack's program"));
}

}  // namespace
}  // namespace tactus::test
