#include "support/test_scene.hpp"

namespace tactus::test {
namespace {

Library with_machine(StateMachine machine) {
  machine.name = "body";
  return library_of({clip_with_keys("idle", 10), clip_with_keys("walk", 20, {{0, "step"}}),
                     clip_with_keys("jump", 5.5)},
                    {.parameters = {{"pace"}, {"health", 100}, {"jump", 0, true}},
                     .machines = {std::move(machine)}});
}

void set(TestScene& scene, std::string_view parameter, Fixed value) {
  must(scene.world.set_parameter(scene.entity, parameter, value));
}

TEST(StateMachine, TakesOneTransitionATickWithEventsAndAFade) {
  TestScene scene(with_machine(
      {.states = {{"still", Cue{"idle"}, {{"moving", {{"pace", Condition::Test::greater, 1}}, 4}}},
                  {"moving", Cue{"walk"}, {{"still", {{"health", Condition::Test::less, 1}}}}}}}));
  EXPECT_EQ(scene.apply(RunMachine{"body"}), Names{"enter still@0"});
  scene.advance(3);
  set(scene, "pace", 2);
  EXPECT_EQ(scene.status().state, "still");
  EXPECT_EQ(scene.advance(5), (Names{"exit still@4", "enter moving@4", "step@4"}));
  EXPECT_EQ(scene.share("walk"), 0.25);
  EXPECT_EQ(scene.events[1].clip, "body");

  set(scene, "health", 0);
  EXPECT_EQ(scene.advance(7),
            (Names{"exit moving@6", "enter still@6", "exit still@7", "enter moving@7", "step@7"}));
  EXPECT_EQ(scene.apply(Play{{"idle"}}), Names{"exit moving@7"});
  EXPECT_EQ(scene.advance(9), Names());
}

TEST(StateMachine, EachTestComparesAsItSays) {
  const std::vector<std::pair<Condition::Test, std::string>> tests{
      {Condition::Test::not_equal, "y-y"}, {Condition::Test::equal, "-y-"},
      {Condition::Test::less, "y--"},      {Condition::Test::less_or_equal, "yy-"},
      {Condition::Test::greater, "--y"},   {Condition::Test::greater_or_equal, "-yy"}};
  for (const auto& [test, expected] : tests) {
    const Library library =
        with_machine({.states = {{"-", {}, {{"y", {{"pace", test, 1}}}}}, {"y"}}});
    std::string found;
    for (const int pace : {0, 1, 2}) {
      TestScene scene(library);
      scene.apply(RunMachine{"body"});
      set(scene, "pace", pace);
      scene.advance(1);
      found += scene.status().state;
    }
    EXPECT_EQ(found, expected);
  }
}

TEST(StateMachine, TriesAnyStateFirstThenItsOwnInOrderAndUsesUpTriggers) {
  TestScene scene(with_machine(
      {.states = {{"still", Cue{"idle"}, {{"a", {{"pace"}, {"health"}}}, {"b", {{"pace"}}}}},
                  {"a"},
                  {"b"},
                  {"air", Cue{"jump"}}},
       .from_any_state = {{"air", {{"jump"}}}}}));
  const auto state_after = [&](Fixed health, Fixed jump) {
    scene.apply(RunMachine{"body", "still"});
    set(scene, "pace", 1);
    set(scene, "health", health);
    set(scene, "jump", jump);
    scene.advance(scene.world.now() + 1);
    return scene.status().state;
  };
  EXPECT_EQ(state_after(1, 0), "a");
  EXPECT_EQ(state_after(0, 0), "b");
  EXPECT_EQ(state_after(1, 1), "air");
  EXPECT_EQ(scene.sample().parameter("jump"), 0);
  EXPECT_EQ(scene.sample().parameter("pace"), 1);
  set(scene, "jump", 1);
  EXPECT_EQ(scene.advance(5), Names()) << "any state does not lead to itself";
}

TEST(StateMachine, WaitsForTimeAndForItsClipEvenWithNoHandler) {
  const Library library = with_machine(
      {.states = {
           {"air", Cue{"jump", LoopMode::once}, {{.to = "lap", .blend = 2, .when_played = true}}},
           {"lap", Cue{"walk"}, {{.to = "rest", .when_played = true}}},
           {"rest", std::nullopt, {{.to = "end", .after = 7}}},
           {"end", Cue{"idle"}}}});
  TestScene scene(library);
  scene.apply(RunMachine{"body"});
  EXPECT_EQ(scene.advance(7), (Names{"finish@6", "exit air@6", "enter lap@6", "step@6"}));
  EXPECT_EQ(scene.share("jump"), 0.5);
  EXPECT_EQ(scene.advance(34), (Names{"loop@26", "step@26", "exit lap@26", "enter rest@26",
                                      "exit rest@33", "enter end@33"}));

  World silent = must(World::create());
  must(silent.apply(must(silent.spawn(library)), "base", RunMachine{"body"}));
  must(silent.advance(34));
  EXPECT_EQ(silent.checksum(), scene.world.checksum());
}

TEST(StateMachine, IsHeldByAPause) {
  TestScene scene(with_machine({.states = {{"a", Cue{"idle"}, {{.to = "b", .after = 3}}}, {"b"}}}));
  scene.apply(RunMachine{"body"});
  scene.advance(1);
  scene.apply(Pause());
  EXPECT_EQ(scene.advance(8), Names());
  scene.apply(Resume());
  EXPECT_EQ(scene.advance(11), (Names{"exit a@10", "enter b@10"}));
  must(scene.world.destroy(scene.entity));
  EXPECT_EQ(scene.take_events(), Names{"exit b@11"});
}

}  // namespace
}  // namespace tactus::test
