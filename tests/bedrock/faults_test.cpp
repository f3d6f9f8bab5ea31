// A fault in a clip, a controller or a script costs only its own part.

#include <algorithm>

#include "bedrock/models.hpp"

namespace tactus::test {
namespace {

struct FaultyStick {
  FaultyStick(const std::string& clips, const std::string& controllers = "",
              const std::string& scripts = "")
      : imported(must(import_files(stick_files(clips, controllers, scripts)))),
        scene(must(bake(imported.model)).pack) {}

  /// Each part must be in a warning of its own, and there must be no other warning.
  [[nodiscard]] testing::AssertionResult warns_of(const Names& parts) const {
    Names left = imported.warnings;
    for (const std::string& part : parts) {
      const auto found =
          std::ranges::find_if(left, [&](const std::string& one) { return !!contains(one, part); });
      if (found == left.end()) {
        return testing::AssertionFailure() << part << " is not in " << testing::PrintToString(left);
      }
      left.erase(found);
    }
    return testing::AssertionResult(left.empty()) << testing::PrintToString(left);
  }

  Imported imported;
  StickScene scene;
};

std::string shifting_clip(const std::string& name, const std::string& position) {
  return '"' + name + R"(": {"loop": true, "bones": {"root": {"position": )" + position + "}}}";
}

TEST(BedrockFaults, ATypoInAKeyGivesZero) {
  std::string crowded;
  for (int index = 0; index < 300; ++index) {
    crowded += "t.a" + std::to_string(index) + " = 1; ";
  }
  for (const std::string& typo :
       Names{"4-", "math.sine(1)", "math.sin(1, 2)", "(1", "1 2", "1e99", crowded + "9"}) {
    FaultyStick stick(shifting_clip("a", R"({"0": [0, 0, ")" + typo + R"("], "1": [0, 0, 60]})"));
    EXPECT_TRUE(stick.warns_of({R"(clips.json: clip "a": bone "root": position: at 0: )"}));
    stick.scene.apply(Play{{"a"}});
    stick.scene.advance(15);
    EXPECT_EQ(stick.scene.shift(), 15) << typo;
  }
}

TEST(BedrockFaults, GeckoLibsSpellingsAreNotTypos) {
  FaultyStick stick(
      shifting_clip("a", R"([0, 0, "(2 > = 1) + math. abs(-2) + math.random(0) + 1"])"));
  EXPECT_TRUE(stick.warns_of({}));
  stick.scene.apply(Play{{"a"}});
  EXPECT_EQ(stick.scene.shift(), 4);
}

TEST(BedrockFaults, TheRestOfAClipPlays) {
  FaultyStick stick(R"("broken": 7, "a": {"loop": "pingpong", "animation_length": "long",
      "start_delay": "1 +", "override_previous_animation": [],
      "sound_effects": {"soon": {"effect": "lost"}, "0.5": {"effect": "ding"}},
      "timeline": {"0.25": "v.a = 1; v.b = *; v.c = 3;"},
      "bones": {"tip": 4, "root": {"scale": [1, 2], "relative_to": {"position": "entity"},
          "position": {"0": 0, "0.5": [1, 2], "x": 1, "1e30": 1,
                       "1": {"vector": [0, 0, 60], "easing": "wobble"}}}}})");
  EXPECT_TRUE(stick.warns_of({"clip \"broken\"", "\"pingpong\"", "animation_length", "start_delay",
                              "override_previous_animation", "sound_effects: at soon",
                              "timeline: at 0.25: \"v.b = *;\"", "bone \"tip\"", "scale",
                              "relative_to", "at 0.5", "at x", "1e+30", "\"wobble\""}));
  stick.scene.apply(Play{{"a"}});
  EXPECT_EQ(stick.scene.advance(45).back(), "ding@30");
  EXPECT_EQ(stick.scene.shift(), 45);
  EXPECT_EQ(stick.scene.get("v.a") + stick.scene.get("v.c"), 4);
}

TEST(BedrockFaults, TheRestOfAScriptRuns) {
  const std::vector<std::pair<std::string, std::size_t>> middles{
      {R"("v.bad = 4 -;")", 1},
      {R"("v.bad = (1 + 2")", 1},
      {R"("v.bad = math.nope(1) + 2")", 1},
      {R"("v.bad = 'open;")", 1},
      {R"("};")", 1},
      {R"("q.x ? {")", 1},
      {R"("q.x + * 2 ? {", "v.bad = 1;", "};")", 1},
      {R"({"not": "text"})", 1},
      {R"("v.bad = ; v.bad = );")", 2},
      {R"("v.n = v.n *", "1")", 0}};
  for (const auto& [middle, faults] : middles) {
    FaultyStick stick("", "", R"("initialize": ["v.n = 1", )" + middle + R"(, "v.n = v.n + 10"])");
    EXPECT_TRUE(stick.warns_of(Names(faults, "entity.json: initialize: "))) << middle;
    EXPECT_EQ(stick.scene.get("v.n"), 11) << middle;
    EXPECT_EQ(stick.scene.get("v.bad"), 0) << middle;
  }
  FaultyStick nested("", "", R"("initialize": ["loop(3, {", "v.a = +;", "v.n = v.n + 1;", "});"])");
  EXPECT_TRUE(nested.warns_of({"\"v.a = +;\""}));
  EXPECT_EQ(nested.scene.get("v.n"), 3);
}

TEST(BedrockFaults, TheRestOfAControllerRuns) {
  FaultyStick stick(shifting_clip("one", "[0, 0, 1]") + ',' + shifting_clip("ten", "[0, 0, 10]"),
                    R"("broken": {"states": 3}, "c": {"initial_state": "gone", "states": {
      "first": {"animations": ["one", {"ten": "1 *"}, []], "blend_transition": "slow",
                "variables": {"a b": {"input": "1"}, "bad": {"input": "?"},
                              "go": {"input": "v.t = q.go; return v.t;"}},
                "transitions": ["odd", {"nowhere": "1"}, {"empty": "1 1"}, {"last": "v.go"}]},
      "empty": 5, "last": {"animations": ["ten"]}}})",
                    R"("animate": ["broken", "c"], "scaleX": "2 *")");
  EXPECT_TRUE(stick.warns_of({"controller \"broken\"", "\"gone\"", "\"ten\": column 4", "a list",
                              "blend_transition", "\"a b\"", "\"bad\"", "transitions: ",
                              "\"nowhere\"", "to \"empty\"", "state \"empty\"", "scaleX"}));
  stick.scene.apply(Play{{"animate"}});
  stick.scene.advance(5);
  EXPECT_EQ(stick.scene.shift(), 1);
  stick.scene.set("q.go", 1);
  stick.scene.advance(6);
  EXPECT_EQ(stick.scene.shift(), 10);
}

TEST(BedrockFaults, AShortNameThatTheEntityLacksChangesNothing) {
  Files files = stick_files("", R"("c": {"states": {"default": {"animations": ["ride", "run"]}}})");
  files["entity.json"] = R"({"minecraft:client_entity": {"description": {
      "animations": {"c": "c", "run": "animation.elsewhere"}, "scripts": {"animate": ["c"]}}}})";
  const Names warnings = must(import_files(files)).warnings;
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_TRUE(contains(warnings[0], "\"animation.elsewhere\" is not among the files"));
}

TEST(BedrockFaults, WhatPassesALimitIsLeftOut) {
  const auto repeated = [](const std::string& item, int count) {
    std::string list = item;
    while (--count > 0) {
      list += ',' + item;
    }
    return list;
  };
  const auto controller = [](const std::string& name, const std::string& animations) {
    return '"' + name + R"(": {"states": {"default": {"animations": [)" + animations + "]}}}";
  };
  const auto shift_of = [](const std::string& controllers, const std::string& animate,
                           const std::string& warning) {
    FaultyStick stick(shifting_clip("one", "[0, 0, 1]"), controllers,
                      R"("animate": [)" + animate + "]");
    EXPECT_TRUE(stick.warns_of({warning}));
    stick.scene.apply(Play{{"animate"}});
    return stick.scene.shift();
  };
  EXPECT_EQ(shift_of(controller("c", R"("one")"), repeated(R"("c")", 60), "at most 48"), 48);
  EXPECT_EQ(shift_of(controller("c", repeated(R"("one")", 260)), R"("c")", "limit is 250"), 250);
  std::string chain = controller("c8", R"("one")");
  for (int level = 0; level < 8; ++level) {
    chain += ',' + controller('c' + std::to_string(level),
                              R"("one", "c)" + std::to_string(level + 1) + '"');
  }
  EXPECT_EQ(shift_of(chain, R"("c0")", "8 deep"), 8);
}

}  // namespace
}  // namespace tactus::test
