#include "support/stage.hpp"

namespace tactus::test {
namespace {

Library with_machine(StateMachine machine) {
  machine.name = "body";
  return library_of({clip_with_keys("idle", 10), clip_with_keys("walk", 20, {{0, "step"}}),
                     clip_with_keys("jump", 5.5)},
                    {.parameters = {{"pace"}, {"health", 100}, {"jump", 0, true}},
                     .machines = {std::move(machine)}});
}

void set(Stage& stage, std::string_view parameter, Fixed value) {
  must(stage.world.set_parameter(stage.entity, parameter, value));
}

TEST(StateMachine, TakesOneTransitionATickWithEventsAndAFade) {
  Stage stage(with_machine(
      {.states = {{"still", Cue{"idle"}, {{"moving", {{"pace", Condition::Test::greater, 1}}, 4}}},
                  {"moving", Cue{"walk"}, {{"still", {{"health", Condition::Test::less, 1}}}}}}}));
  EXPECT_EQ(stage.apply(RunMachine{"body"}), Names{"enter still@0"});
  stage.advance(3);
  set(stage, "pace", 2);
  EXPECT_EQ(stage.status().state, "still");
  EXPECT_EQ(stage.advance(5), (Names{"exit still@4", "enter moving@4", "step@4"}));
  EXPECT_EQ(stage.share("walk"), 0.25);
  EXPECT_EQ(stage.events[1].clip, "body");

  set(stage, "health", 0);
  EXPECT_EQ(stage.advance(7),
            (Names{"exit moving@6", "enter still@6", "exit still@7", "enter moving@7", "step@7"}));
  EXPECT_EQ(stage.apply(Play{{"idle"}}), Names{"exit moving@7"});
  EXPECT_EQ(stage.advance(9), Names());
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
      Stage stage(library);
      stage.apply(RunMachine{"body"});
      set(stage, "pace", pace);
      stage.advance(1);
      found += stage.status().state;
    }
    EXPECT_EQ(found, expected);
  }
}

TEST(StateMachine, TriesAnyStateFirstThenItsOwnInOrderAndUsesUpTriggers) {
  Stage stage(with_machine(
      {.states = {{"still", Cue{"idle"}, {{"a", {{"pace"}, {"health"}}}, {"b", {{"pace"}}}}},
                  {"a"},
                  {"b"},
                  {"air", Cue{"jump"}}},
       .from_any_state = {{"air", {{"jump"}}}}}));
  const auto state_after = [&](Fixed health, Fixed jump) {
    stage.apply(RunMachine{"body", "still"});
    set(stage, "pace", 1);
    set(stage, "health", health);
    set(stage, "jump", jump);
    stage.advance(stage.world.now() + 1);
    return stage.status().state;
  };
  EXPECT_EQ(state_after(1, 0), "a");
  EXPECT_EQ(state_after(0, 0), "b");
  EXPECT_EQ(state_after(1, 1), "air");
  EXPECT_EQ(stage.sample().parameter("jump"), 0);
  EXPECT_EQ(stage.sample().parameter("pace"), 1);
  set(stage, "jump", 1);
  EXPECT_EQ(stage.advance(5), Names()) << "any state does not lead to itself";
}

TEST(StateMachine, WaitsForTimeAndForItsClipEvenWithNoHandler) {
  const Library library = with_machine(
      {.states = {
           {"air", Cue{"jump", LoopMode::once}, {{.to = "lap", .blend = 2, .when_played = true}}},
           {"lap", Cue{"walk"}, {{.to = "rest", .when_played = true}}},
           {"rest", std::nullopt, {{.to = "end", .after = 7}}},
           {"end", Cue{"idle"}}}});
  Stage stage(library);
  stage.apply(RunMachine{"body"});
  EXPECT_EQ(stage.advance(7), (Names{"finish@6", "exit air@6", "enter lap@6", "step@6"}));
  EXPECT_EQ(stage.share("jump"), 0.5);
  EXPECT_EQ(stage.advance(34), (Names{"loop@26", "step@26", "exit lap@26", "enter rest@26",
                                      "exit rest@33", "enter end@33"}));

  World silent = must(World::create());
  must(silent.apply(must(silent.spawn(library)), "base", RunMachine{"body"}));
  must(silent.advance(34));
  EXPECT_EQ(silent.checksum(), stage.world.checksum());
}

TEST(StateMachine, IsHeldByAPause) {
  Stage stage(with_machine({.states = {{"a", Cue{"idle"}, {{.to = "b", .after = 3}}}, {"b"}}}));
  stage.apply(RunMachine{"body"});
  stage.advance(1);
  stage.apply(Pause());
  EXPECT_EQ(stage.advance(8), Names());
  stage.apply(Resume());
  EXPECT_EQ(stage.advance(11), (Names{"exit a@10", "enter b@10"}));
  must(stage.world.destroy(stage.entity));
  EXPECT_EQ(stage.take_events(), Names{"exit b@11"});
}

}  // namespace
}  // namespace tactus::test
