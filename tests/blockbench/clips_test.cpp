// How a Blockbench project moves.

#include "blockbench/projects.hpp"
#include "support/files.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::test {
namespace {

Pack baked(const Imported& imported) {
  return must(bake(imported.model)).pack;
}

std::string root_keys(const std::string& keys, const std::string& fields = "") {
  return clip_with(R"("r": {)" + fields + R"("keyframes": [)" + keys + "]}");
}

Imported lifted_by(const std::string& expression, const std::string& placeholders) {
  return import_project("bedrock",
                        arm_outliner() + ", " +
                            root_keys(key_at("position", 0, R"("y": ")" + expression + '"')) +
                            R"(, "variable_placeholder_buttons": [{"id": "size", "value": 2.5}],
                        "animation_variable_placeholders": ")" +
                            placeholders + '"');
}

/// A handle that rests at the tip of the arm.
Imported arm_with_ik(const std::string& keys, const std::string& target = "t") {
  return import_project("bedrock", R"("elements": [{"uuid": "n", "name": "goal",
      "type": "null_object", "position": [16, 0, 0], "ik_source": "r", "ik_target": ")" +
                                       target + "\"}], " + arm_outliner() + ", " +
                                       clip_with(R"("n": {"keyframes": [)" + keys + "]}"));
}

TEST(BlockbenchClips, QuaternionsTakeTheShortWayWhereTheFormatHasThem) {
  const auto tip = [](const std::string& format, const std::string& flag) {
    const std::string clip = root_keys(
        key_at("rotation", 0, R"("y": 170)") + ',' + key_at("rotation", 1, R"("y": -170)"),
        R"("quaternion_interpolation": )" + flag + ',');
    return joint_place(baked(import_project(format, arm_outliner() + ", " + clip)), "tip", "a", 30);
  };
  EXPECT_EQ(tip("free", "true"), (Vector{-16, 0, 0}));
  EXPECT_EQ(tip("free", "false"), (Vector{16, 0, 0}));
  EXPECT_EQ(tip("bedrock", "true"), (Vector{16, 0, 0}));
  EXPECT_EQ(tip("hytale_prop", "false"), (Vector{-16, 0, 0}));
}

TEST(BlockbenchClips, AHytaleLoopGoesOnFromItsLastKeyToItsFirst) {
  const Pack pack =
      baked(import_project("hytale_prop", arm_outliner() + R"(, "animations": [
      {"name": "a", "loop": "loop", "length": 1, "animators": {"r": {"keyframes": [)" +
                                              key_at("position", 0.25, R"("y": 0)") + ',' +
                                              key_at("position", 0.5, R"("y": 9)") + "]}}}]"));
  EXPECT_EQ(joint_place(pack, "root", "a", 0)[1], 3);
  EXPECT_EQ(joint_place(pack, "root", "a", 45)[1], 6);
}

TEST(BlockbenchClips, PlaceholdersStandInUntilTheGameSetsAValue) {
  const Imported imported = lifted_by(
      "v.reach + q.size + degrees",
      R"(v.reach = 1\r\nvariable.Reach=q.size * 2;\n// a note\n\nq.size = slider('size', 1)\ndegrees=100)");
  EXPECT_TRUE(warns_of(imported, {}));
  EXPECT_EQ(joint_place(baked(imported), "root", "a", 0)[1], 107.5);
  EXPECT_EQ(joint_place(baked(imported), "root", "a", 0, {{"v.reach", 0}})[1], 102.5);
}

TEST(BlockbenchClips, TimeIsTheEditorsClock) {
  EXPECT_EQ(joint_place(baked(lifted_by("Time * 16", "")), "root", "a", 30)[1], 8);
  EXPECT_EQ(joint_place(baked(lifted_by("v.a", "v.a = time * 4")), "root", "a", 30)[1], 2);
  EXPECT_EQ(joint_place(baked(lifted_by("v.time * 16", "")), "root", "a", 30)[1], 0);
}

TEST(BlockbenchClips, ABadPlaceholderCostsOnlyItself) {
  const Imported imported =
      lifted_by("v.a + v.b + v.c", R"(v.a = 1 + * 2\nv.b = v.b\nv.c = 3\npreview.scale = 2)");
  EXPECT_EQ(joint_place(baked(imported), "root", "a", 0)[1], 3);
  EXPECT_TRUE(warns_of(imported, {R"(placeholder "v.a": )", R"(placeholder "variable.b": )",
                                  R"(placeholder "preview.scale")"}));
}

TEST(BlockbenchClips, IkTurnsAChainToItsHandle) {
  const Imported imported = arm_with_ik(key_at("position", 0, R"("x": 0)") + ',' +
                                        key_at("position", 1, R"("x": -16, "y": 16)"));
  EXPECT_TRUE(warns_of(imported, {}));
  EXPECT_EQ(joint_place(baked(imported), "tip", "a", 30), (Vector{11.314, 11.314, 0}));
  EXPECT_EQ(joint_place(baked(imported), "tip", "a", 60), (Vector{0, 16, 0}));
}

/// The numbers are where Blockbench 5.1 shows these groups.
TEST(BlockbenchClips, IkFindsThePoseThatTheEditorDoes) {
  const Pack pack = bake_path(TESTS_FOLDER "/blockbench/arm.bbmodel");
  const auto miss = [&](const char* joint, int tick, const Vector& shown) {
    return source::distance(joint_place(pack, joint, "grab", tick), shown);
  };
  EXPECT_LT(miss("lower", 20, {8.098, -3.583, -1.146}), 0.005);
  EXPECT_LT(miss("hand", 20, {11.727, 3.154, -0.485}), 0.005);
  EXPECT_LT(miss("lower", 40, {8.978, -2.097, -1.230}), 0.005);
  EXPECT_LT(miss("hand", 40, {9.816, 4.602, 2.433}), 0.005);

  const auto hand = pose_at(pack, "grab", 40).matrix(pack.rig().find_joint("hand").value());
  EXPECT_LT(source::distance({hand[0][0], hand[1][0], hand[2][0]}, {0.9024, 0.4298, 0.0319}),
            0.001);
}

TEST(BlockbenchClips, IkSaysWhatItCannotDo) {
  EXPECT_TRUE(warns_of(arm_with_ik(key_at("position", 0, R"("y": "q.pitch")")),
                       {R"(clip "a": its IK: it is solved at import, and so does not follow)"}));
  EXPECT_TRUE(
      warns_of(arm_with_ik("", "gone"), {R"(null_object "goal": its IK: its "ik_target")"}));
  EXPECT_TRUE(warns_of(arm_with_ik("", "n"), {"its target does not hang from its source"}));

  std::string endless = read_text(TESTS_FOLDER "/blockbench/arm.bbmodel");
  endless.replace(endless.find("\"length\": 1"), 11, "\"length\": 9000");
  EXPECT_TRUE(warns_of(must(import_files({{"a.bbmodel", endless}})), {"more than 131072 keys"}));
}

TEST(BlockbenchClips, AnAnimatorWhoseGroupIsGoneGoesByName) {
  const auto height = [](const std::string& others) {
    const std::string clip = clip_with(others + R"("gone": {"name": "Root", "keyframes": [)" +
                                       key_at("position", 0, R"("y": 1)") + "]}");
    return joint_place(baked(import_project("free", arm_outliner() + ", " + clip)), "root", "a",
                       0)[1];
  };
  EXPECT_EQ(height(""), 1);
  EXPECT_EQ(height(R"("r": {"keyframes": [)" + key_at("position", 0, R"("y": 4)") + "]}, "), 4);
}

TEST(BlockbenchClips, ABadKeyOrClipCostsOnlyItself) {
  const Imported imported =
      import_project("free", arm_outliner() + R"(, "animations": [
      {"name": "bad", "length": "long"}, {"name": "a", "animators": {"r": {"keyframes": [
        {"channel": "position", "time": "soon"}, {"channel": "glow", "time": 0}, )" +
                                 key_at("position", 0, R"("y": 2)") + "]}}}]");
  EXPECT_EQ(joint_place(baked(imported), "root", "a", 0)[1], 2);
  EXPECT_TRUE(warns_of(imported, {R"(clip "bad": "length" must be a number)",
                                  R"(clip "a": bone "root": position: at soon: )",
                                  R"(its "glow" keys are a plug-in's)"}));
}

TEST(BlockbenchClips, AControllerRunsWithNoOtherFile) {
  const Imported imported = import_project(
      "bedrock", arm_outliner() + ", " + root_keys(key_at("position", 0, R"("z": 100)")) + R"(,
      "animation_controllers": [{"name": "door", "initial_state": "s2", "states": [
        {"uuid": "s1", "name": "default"},
        {"uuid": "s2", "name": "open", "on_entry": "v.n = 1\nv.n = v.n + 1\n/say \"hi\"",
         "animations": [{"key": "short", "animation": "c", "blend_value": "v.n / 4\n"}],
         "sounds": [{"effect": "creak"}], "transitions": [{"target": "s1", "condition": "v.shut"}],
         "blend_transition": 2, "blend_transition_curve": {"0": 1, "1": 0, "0.25": 0.2}}]}])");
  EXPECT_TRUE(warns_of(imported, {}));
  StickScene scene(baked(imported));
  EXPECT_EQ(scene.apply(RunMachine{"door"}), Names({"enter open@0", "creak@0", "/say \"hi\"@0"}));
  EXPECT_EQ(scene.shift(), 50);
  scene.set("v.shut", 1);
  scene.advance(31);
  EXPECT_NEAR(scene.shift(), 10, 0.01);
}

}  // namespace
}  // namespace tactus::test
