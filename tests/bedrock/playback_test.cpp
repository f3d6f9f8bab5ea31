// What Molang steps: clocks, scripts, events and animation controllers.

#include "bedrock/models.hpp"

namespace tactus::test {
namespace {

/// It lasts a second, and its shift is its position in ticks.
std::string ruler(const std::string& name, const std::string& fields = "") {
  return '"' + name + R"(": {)" + fields +
         R"("bones": {"root": {"position": {"0": 0, "1": [0, 0, 60]}}}})";
}

std::string constant_shift(const std::string& name, const std::string& shift) {
  return '"' + name + R"(": {"loop": true, "bones": {"root": {"position": [0, 0, ")" + shift +
         "\"]}}}";
}

std::vector<double> shifts_at(StickScene& scene, std::initializer_list<Tick> ticks) {
  std::vector<double> shifts;
  for (const Tick tick : ticks) {
    scene.advance(tick);
    shifts.push_back(scene.shift());
  }
  return shifts;
}

using Shifts = std::vector<double>;

TEST(BedrockPlayback, ClockQueriesAreBuiltIn) {
  StickScene scene(
      stick_pack(constant_shift("a", "(q.anim_time * 100 + q.life_time + q.delta_time / 10) * 60")),
      {.start = 500});
  scene.advance(507);
  scene.apply(Play{{"a"}});
  EXPECT_EQ(shifts_at(scene, {507, 510}), Shifts({7.1, 310.1}));
}

TEST(BedrockPlayback, AQueryReadsZeroUntilItIsSet) {
  StickScene scene(stick_pack(constant_shift("a", "q.size + 1")));
  scene.apply(Play{{"a"}});
  EXPECT_EQ(scene.shift(), 1);
  scene.set("q.size", 4);
  EXPECT_EQ(scene.shift(), 5);
  EXPECT_TRUE(fails_with(scene.world.set_variable(scene.entity, "4 +", 1), "is not the name"));
}

TEST(BedrockPlayback, PosingNeverChangesTheState) {
  StickScene scene(stick_pack(constant_shift("a", "v.n = v.n + 1; return v.n;")));
  scene.apply(Play{{"a"}});
  const std::uint64_t before = scene.world.checksum();
  EXPECT_EQ(shifts_at(scene, {0, 0}), Shifts({1, 1}));
  EXPECT_EQ(scene.world.checksum(), before);
}

TEST(BedrockPlayback, DelaysHoldAClipBack) {
  StickScene scene(
      stick_pack(ruler("a", R"("loop": true, "start_delay": "0.5", "loop_delay": "v.rest", )")));
  scene.set("v.rest", 0.25);
  scene.apply(Play{{"a"}});
  EXPECT_EQ(shifts_at(scene, {29, 31, 89, 91, 104, 106, 164}), Shifts({0, 1, 59, 60, 60, 1, 59}));
}

TEST(BedrockPlayback, AClipCanFollowTheDistanceWalked) {
  StickScene scene(stick_pack(ruler("a", R"("loop": true, "anim_time_update": "q.distance",
                                            "sound_effects": {"0.5": {"effect": "step"}}, )")));
  scene.apply(Play{{"a"}});
  Names heard;
  for (const double distance : {0.25, 0.25, 0.6, 0.9, 1.25, 1.5}) {
    scene.set("q.distance", distance);
    for (const std::string& event : scene.advance(scene.world.now() + 1)) {
      heard.push_back(event);
    }
    EXPECT_NEAR(scene.shift(), std::fmod(distance, 1) * 60, 0.002);
  }
  EXPECT_EQ(heard, Names({"step@3", "loop@5", "step@6"}));
}

TEST(BedrockPlayback, AnEasingsArgumentCanBeMolang) {
  StickScene scene(stick_pack(R"("a": {"bones": {"root": {"position": {"0": 0,
      "1": {"vector": [0, 0, 60], "easing": "step", "easingArgs": ["q.stairs + 1"]}}}}})"));
  scene.apply(Play{{"a"}});
  scene.set("q.stairs", 2);
  EXPECT_EQ(shifts_at(scene, {19, 21, 50}), Shifts({0, 20, 40}));
  scene.set("q.stairs", 3);
  EXPECT_EQ(scene.shift(), 45);
}

TEST(BedrockPlayback, AClipCanGoMostOfALapInATick) {
  StickScene scene(
      stick_pack(ruler("a", R"("loop": true, "anim_time_update": "q.anim_time + 0.75",)")));
  scene.apply(Play{{"a"}});
  EXPECT_EQ(scene.advance(4), Names({"loop@2", "loop@3", "loop@4"}));
}

TEST(BedrockPlayback, AStateWaitsForTheClipsOfItsNestedController) {
  StickScene scene(stick_pack(ruler("a"), R"(
      "outer": {"states": {"default": {"animations": ["inner"],
                                       "transitions": [{"done": "q.all_animations_finished"}]},
                           "done": {}}},
      "inner": {"states": {"default": {"animations": ["a"]}}})",
                              R"("animate": ["outer"])"));
  scene.apply(Play{{"animate"}});
  EXPECT_EQ(scene.advance(99), Names({"exit default@60", "enter done@60"}));
}

TEST(BedrockPlayback, EffectsAndTimelinesAreEvents) {
  StickScene scene(stick_pack(R"("a": {"animation_length": 1,
      "sound_effects": {"0.3333": [{"effect": "ding"}, {"effect": "dong"}]},
      "particle_effects": {"0": {"effect": "minecraft:smoke", "locator": "tip"}},
      "timeline": {"0.75": ["/say hi", "v.count = v.count + 2;"], "0.5": "any text, really"}})"));
  EXPECT_EQ(scene.apply(Play{{"a"}}), Names({"minecraft:smoke@0"}));
  EXPECT_EQ(scene.events[0].arguments[0], Value("particle"));
  EXPECT_EQ(scene.events[0].arguments[1], Value("tip"));
  EXPECT_TRUE(scene.events[0].cosmetic);
  EXPECT_EQ(scene.advance(99), Names({"ding@20", "dong@20", "any text, really@30", "/say hi@45",
                                      "v.count = v.count + 2;@45", "finish@60"}));
  EXPECT_EQ(scene.get("v.count"), 2);
}

TEST(BedrockPlayback, TheEntitysScriptsRun) {
  StickScene scene(stick_pack(
      constant_shift("one", "1") + ',' + constant_shift("count", "v.n"), "",
      R"("initialize": ["v.n = 100"], "pre_animation": ["q.counts ? {", "v.n = v.n + 1;", "};"],
         "animate": ["count", {"one": "q.weight"}])"));
  scene.apply(Play{{"animate"}});
  EXPECT_EQ(shifts_at(scene, {5}), Shifts({100}));
  scene.set("q.counts", 1);
  scene.set("q.weight", 0.5);
  EXPECT_EQ(shifts_at(scene, {5, 8}), Shifts({100.5, 103.5}));
}

const char* const door_machine = R"("door": {"initial_state": "shut", "states": {
    "open": {"animations": ["swing"], "on_entry": ["v.opened = v.opened + 1;"],
             "transitions": [{"shut": "q.all_animations_finished"}],
             "sound_effects": [{"effect": "creak"}]},
    "shut": {"animations": ["rest"], "blend_transition": 0.1, "on_exit": ["v.push = 0;"],
             "transitions": [{"stuck": "v.push > 5"}, {"open": "v.push"}]},
    "stuck": {"transitions": [{"shut": "q.state_time >= 0.5"}]}}})";

TEST(BedrockPlayback, AControllerTakesItsFirstTrueTransition) {
  StickScene scene(stick_pack(ruler("swing") + ',' + constant_shift("rest", "-12"), door_machine,
                              R"("animate": ["door"])"));
  EXPECT_EQ(scene.apply(Play{{"animate"}}), Names({"enter shut@0"}));
  scene.advance(9);
  scene.set("v.push", 1);
  EXPECT_EQ(scene.advance(10), Names({"exit shut@10", "enter open@10", "creak@10"}));
  EXPECT_EQ(scene.status("door").state, "open");
  EXPECT_EQ(shifts_at(scene, {10, 13, 16, 69}), Shifts({-12, -4.5, 6, 59}));
  EXPECT_EQ(scene.advance(99), Names({"exit open@70", "enter shut@70"}));
  EXPECT_EQ(scene.get("v.opened"), 1);

  scene.set("v.push", 9);
  EXPECT_EQ(scene.advance(200),
            Names({"exit shut@100", "enter stuck@100", "exit stuck@130", "enter shut@130"}));
}

TEST(BedrockPlayback, AControllerRunsWithoutAnEntity) {
  StickScene scene(stick_pack(ruler("swing") + ',' + constant_shift("rest", "-12"), door_machine));
  scene.apply(RunMachine{"door", "open"});
  EXPECT_EQ(shifts_at(scene, {30, 61}), Shifts({30, -12}));
}

TEST(BedrockPlayback, AFadeFollowsItsCurve) {
  StickScene scene(stick_pack(constant_shift("far", "100"), R"("c": {"states": {
      "default": {"animations": ["far"], "transitions": [{"gone": "1"}],
                  "blend_transition": {"0": 1, "0.5": 0.9, "1": 0}}, "gone": {}}})"));
  scene.apply(RunMachine{"c"});
  const Shifts shifts = shifts_at(scene, {16, 46, 61});
  EXPECT_NEAR(shifts[0], 95, 0.01);
  EXPECT_NEAR(shifts[1], 45, 0.01);
  EXPECT_EQ(shifts[2], 0);
}

TEST(BedrockPlayback, ANestedControllerStartsAfreshWithItsState) {
  StickScene scene(stick_pack(constant_shift("a", "1") + ',' + constant_shift("b", "2"), R"(
      "outer": {"states": {"default": {"animations": ["inner"], "transitions": [{"off": "v.off"}]},
                           "off": {"transitions": [{"default": "!v.off"}]}}},
      "inner": {"states": {"default": {"animations": ["a"], "transitions": [{"late": "q.state_time > 0.2"}]},
                           "late": {"animations": ["b"]}}})",
                              R"("animate": ["outer"])"));
  scene.apply(Play{{"animate"}});
  EXPECT_EQ(shifts_at(scene, {12, 13, 40}), Shifts({1, 2, 2}));
  scene.set("v.off", 1);
  EXPECT_EQ(shifts_at(scene, {50}), Shifts({0}));
  scene.set("v.off", 0);
  EXPECT_EQ(shifts_at(scene, {51, 63, 64}), Shifts({1, 1, 2}));
}

TEST(BedrockPlayback, RandomnessDiffersByEntityAndSurvivesARollback) {
  const Pack pack = stick_pack(constant_shift("a", "math.random(0, 100)"));
  const auto draws = [&](std::uint64_t seed) {
    StickScene scene(pack, {.seed = seed});
    scene.apply(Play{{"a"}});
    Shifts first = shifts_at(scene, {1, 2, 3});
    scene.rewind(0);
    EXPECT_EQ(shifts_at(scene, {1, 2, 3}), first);
    EXPECT_NE(first[0], first[1]);
    return first;
  };
  EXPECT_EQ(draws(1), draws(1));
  EXPECT_NE(draws(1), draws(2));
}

TEST(BedrockPlayback, RealFilesBakeAndPlay) {
  if (real_bedrock_models().empty()) {
    GTEST_SKIP();
  }
  int moving = 0;
  for (const std::filesystem::path& path : real_bedrock_models()) {
    const Pack pack = must(Pack::from_bytes(bake_path(path).to_bytes()));
    std::vector<Clip> clips(pack.clips().begin(), pack.clips().end());
    if (pack.entity_clip() != nullptr) {
      clips.push_back(*pack.entity_clip());
    }
    Poser poser(pack.rig());
    ModelPose pose(pack.rig());
    for (const Clip& clip : clips) {
      StickScene scene(pack);
      scene.apply(Play{{clip.name()}});
      std::set<std::uint64_t> poses;
      for (Tick tick = 0; tick < 90; tick += 7) {
        scene.advance(tick);
        must(poser.pose(scene.sample(), pose));
        poses.insert(pose.checksum());
        for (const molang::Name& name : pack.molang()->names()) {
          scene.set(name.text, static_cast<double>(tick) / 50);
        }
      }
      moving += poses.size() > 1 ? 1 : 0;
    }
  }
  EXPECT_GT(moving, 50);
}

}  // namespace
}  // namespace tactus::test
