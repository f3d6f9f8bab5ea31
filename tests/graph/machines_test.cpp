// State machines as nodes.

#include "graph/scene.hpp"
#include "support/random.hpp"

namespace tactus::test {
namespace {

using Is = Condition::Test;

StateMachine::State state_for(const std::string& clip, std::vector<Transition> transitions = {}) {
  return {clip, {}, std::move(transitions), clip};
}

/// The states that were entered, as "name@tick".
Names entered_in(const TestScene& scene) {
  Names names;
  for (const Event& event : scene.events) {
    if (event.kind == EventKind::enter) {
      names.push_back(std::string(event.name) + '@' + std::to_string(event.tick));
    }
  }
  return names;
}

TEST(GraphMachines, OneMachineDoesTheSameOnAControllerAndAsANode) {
  const StateMachine machine{
      "moves",
      {{"still", Cue{"idle"}, {{"moving", {{"a", Is::greater, 1}}, 5}}},
       {"moving", Cue{"walk"}, {{"still", {{"a", Is::less, 1}}, 3, 10}, {"fast", {}, 4, 0, true}}},
       {"fast", Cue{.clip = "run", .rate = 2}, {{"still", {}, 0, 17}}},
       {"striking", Cue{"jab"}, {{"still", {}, 2, 0, true}}}},
      {{"striking", {{"strike"}}}}};
  Graph graph;
  graph.add(machine);
  LibraryDefinition definition = definition_for(graph);
  definition.machines = {machine};
  TestScene plain(must(Library::create(definition)));
  plain.apply(RunMachine{"moves"});
  GraphScene scene(graph);
  Random random(1);
  for (Tick tick = 1; tick < 3000; ++tick) {
    if (const std::uint64_t choice = random.below(120); choice < 4) {
      for (TestScene* each : {&plain, static_cast<TestScene*>(&scene)}) {
        must(each->world.set_parameter(each->entity, choice == 0 ? "strike" : "a",
                                       choice == 0 ? 1 : 2 * (choice % 2)));
      }
    }
    plain.advance(tick);
    scene.advance(tick);
    ASSERT_EQ(scene.state_of("moves"), plain.status().state) << tick;
    // A node fades out all that an interrupted fade was showing as one.
    if (scene.sample().clips().size() == plain.sample().clips().size() &&
        plain.sample().clips().size() <= 2) {
      ASSERT_NEAR(*scene.real("x"), *plain.real("x"), 0.02) << tick;
    }
  }
  EXPECT_EQ(entered_in(scene), entered_in(plain));
  EXPECT_GT(entered_in(scene).size(), 50);
}

TEST(GraphMachines, TheLowestPriorityWinsAndThenTheFirst) {
  const std::vector<Condition> go{{"a"}};
  GraphScene scene(graph_of(StateMachine{
      .states = {
          state_for("idle",
                    {{.to = "jab", .conditions = go, .priority = 2}, {"run", go}, {"walk", go}}),
          state_for("walk"), state_for("run"), state_for("jab")}}));
  scene.set("a", 1);
  scene.run(1);
  EXPECT_EQ(scene.state_of("top"), "run");
}

TEST(GraphMachines, AFadeFollowsItsCurve) {
  const FadeCurve overshoot{.points = {{0, 0, 0, 3}, {1, 1, 0, 0}}};
  for (const auto& [curve, share] :
       {std::pair(FadeCurve{Easing::quadratic, EaseEnd::in}, 0.25), {overshoot, 0.875}}) {
    GraphScene scene(graph_of(StateMachine{
        .states = {
            state_for("idle", {{.to = "walk", .conditions = {{"a"}}, .blend = 8, .curve = curve}}),
            state_for("walk")}}));
    scene.set("a", 1);
    scene.run(5);
    EXPECT_NEAR(scene.share("walk"), share, 1e-3);
  }
}

StateMachine ladder() {
  const auto hop = [](const char* to, int cost = 1) {
    return Transition{.to = to, .blend = 3, .priority = cost, .only_by_travel = true};
  };
  return {
      .states = {state_for("idle", {hop("walk"), hop("jab", 5)}), state_for("walk", {hop("run")}),
                 state_for("jab", {hop("run")}), state_for("run")},
      .blend = 6};
}

TEST(GraphMachines, TravelTakesTheCheapestWayAndFadesStraightThereIfThereIsNone) {
  GraphScene scene(graph_of(ladder()));
  scene.request("top", "run");
  scene.run(1);
  EXPECT_EQ(scene.sample().node("top")->route, std::vector<std::string_view>{"run"});
  scene.run(9);
  scene.request("top", "idle");
  scene.run(4);
  EXPECT_EQ(entered_in(scene), Names({"idle@0", "walk@1", "run@4", "idle@11"}));
  EXPECT_EQ(scene.share("idle"), 0.5);
}

TEST(GraphMachines, CanBeStartedHurriedAndStopped) {
  GraphScene scene(graph_of(ladder()));
  scene.request("top", "run");
  scene.run(1);
  scene.set("top:next", 1);
  scene.run(1);
  scene.request("top:start", "jab");
  scene.run(1);
  EXPECT_EQ(entered_in(scene), Names({"idle@0", "walk@1", "run@2", "jab@3"}));
  scene.set("top:stop", 1);
  scene.run(10);
  EXPECT_FALSE(scene.sample().node("top")->is_active);
  EXPECT_TRUE(scene.sample().clips().empty());
}

TEST(GraphMachines, ATransitionAtTheEndFinishesItsFadeWithTheClip) {
  GraphScene scene(graph_of(
      StateMachine{.states = {state_for("jab", {{.to = "idle", .blend = 8, .at_end = true}}),
                              state_for("idle")}}));
  EXPECT_EQ(scene.run(20),
            Names({"arm@3", "exit jab@4", "enter idle@4", "hit@6", "finish@12", "disarm@13"}));
}

TEST(GraphMachines, AStateCanResume) {
  GraphScene scene(graph_of(
      graph::Switch{.cases = {{"p", "idle"}, {"q", "walk"}}, .entry = Transition::Entry::resume}));
  for (const char* state : {"p", "q", "p"}) {
    scene.request("top", state);
    scene.run(5);
  }
  EXPECT_EQ(scene.real("x"), 310);
}

TEST(GraphMachines, AnInertialTransitionSlowsTheOldClipAndSilencesIt) {
  GraphScene scene(graph_of(
      graph::Switch{.cases = {{"p", "walk"}, {"q", "idle"}}, .blend = 10, .is_inertial = true}));
  scene.run(7);
  scene.request("top", "q");
  scene.run(1);
  double position = scene.position_of("walk");
  for (int tick = 1; tick < 10; ++tick) {
    EXPECT_EQ(scene.run(1), Names());
    EXPECT_NEAR(scene.position_of("walk") - position, 1 - tick / 10.0, 1e-3);
    position = scene.position_of("walk");
  }
  EXPECT_GT(position, 10) << "it has passed a footstep";
  scene.run(1);
  EXPECT_EQ(scene.share("idle"), 1);
}

Graph with_inner_machine(StateMachine::Nesting nesting) {
  Graph graph;
  graph.add({.name = "inner",
             .states = {state_for("walk", {{"run", {{"b"}}}}), state_for("run")},
             .nesting = nesting});
  graph.add({.name = "outer",
             .states = {state_for("idle", {{"moving", {{"a"}}}}),
                        {"moving", {}, {{"idle", {{"a", Is::equal}}}}, "inner"}}});
  return graph;
}

TEST(GraphMachines, ANestedMachineRestartsOrKeepsItsState) {
  using Nesting = StateMachine::Nesting;
  for (const auto& [nesting, x] :
       {std::pair(Nesting::restart, 102), {Nesting::keep_state, 202}, {Nesting::group, 102}}) {
    GraphScene scene(with_inner_machine(nesting));
    for (const auto& [a, b] : {std::pair(1, 0), {1, 1}, {0, 0}, {1, 0}}) {
      scene.set("a", a);
      scene.set("b", b);
      scene.run(3);
    }
    EXPECT_EQ(scene.real("x"), x);
  }
}

TEST(GraphMachines, AStateIsExitedInTheTickThatAnythingAboveItEnds) {
  Graph graph;
  graph.add({.name = "inner", .states = {state_for("walk", {{"run", {{"a"}}}}), state_for("run")}});
  graph.add({.name = "outer",
             .states = {{.name = "moving", .node = "inner"}, state_for("idle")},
             .blend = 10});
  graph.add({.name = "combo", .states = {{.name = "blow", .node = "jab"}}});
  graph.add("shot", graph::OneShot{"outer", "combo"});
  GraphScene scene(graph);
  const auto changes_in = [&](Tick ticks) {
    scene.events.clear();
    scene.advance(scene.world.now() + ticks);
    Names names;
    for (const Event& event : scene.events) {
      if (event.kind == EventKind::enter || event.kind == EventKind::exit) {
        names.push_back((event.kind == EventKind::enter ? '+' : '-') + std::string(event.name));
      }
    }
    return names;
  };
  scene.request("outer", "idle");
  EXPECT_EQ(changes_in(1), (Names{"-walk", "-moving", "+idle"}));
  scene.set("a", 1);
  EXPECT_EQ(changes_in(20), Names()) << "the state that fades out is silent";

  // The shot's last state plays once, so the shot ends.
  scene.request("shot", "fire");
  EXPECT_EQ(changes_in(14), (Names{"+blow", "-blow"}));
  scene.events.clear();
  scene.apply(Stop());
  EXPECT_EQ(std::ranges::count(scene.events, EventKind::exit, &Event::kind), 1);
}

TEST(GraphMachines, AGroupsStatesAreReachedThroughItsParent) {
  GraphScene scene(with_inner_machine(StateMachine::Nesting::group));
  scene.set("a", 1);
  scene.request("outer", "moving/run");
  scene.run(3);
  EXPECT_EQ(entered_in(scene), Names({"idle@0", "moving/walk@1", "moving/run@2"}));
}

TEST(GraphMachines, SayWhichParametersTheNextTickWillTest) {
  GraphScene scene(with_inner_machine(StateMachine::Nesting::restart));
  EXPECT_TRUE(std::ranges::equal(scene.sample().tested_parameters(), std::array{"a"}));
  scene.set("a", 1);
  EXPECT_TRUE(std::ranges::equal(scene.sample().tested_parameters(), std::array{"a", "b"}));
}

}  // namespace
}  // namespace tactus::test
