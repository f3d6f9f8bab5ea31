// Graphs that cannot be played.

#include "graph/scene.hpp"
#include "support/puppet.hpp"
#include "tactus/math/limits.hpp"
#include "tactus/playback/character.hpp"

namespace tactus::test {
namespace {

testing::AssertionResult is_refused(const Graph& graph, const std::string& cause) {
  return fails_with(Library::create(definition_for(graph)), cause);
}

TEST(GraphErrors, NameTheNodeAndWhatIsMissing) {
  EXPECT_TRUE(is_refused(graph_of(graph::Blend{"walk", "fly"}),
                         R"(graph "graph": node "top": there is no node or clip named "fly")"));
  EXPECT_TRUE(is_refused(graph_of(graph::Clip{"fly"}), "fly"));
  EXPECT_TRUE(is_refused(graph_of(graph::Blend{"walk", "run", "pace"}), "pace"));
  EXPECT_TRUE(is_refused(graph_of(graph::Blend{"walk", "run", "a", "legs"}), "legs"));
  EXPECT_TRUE(is_refused(graph_of(graph::Blend{"walk"}), "one of its inputs is missing"));
  EXPECT_TRUE(is_refused(graph_of(graph::BlendSpace2D{"a", {{"walk"}}}), "2D vector"));
  EXPECT_TRUE(is_refused(graph_of(graph::BlendSpace1D{"a", {{"walk", 1}, {"run", 1}}}),
                         "in the same place"));
  EXPECT_TRUE(is_refused(graph_of(graph::OneShot{"walk", "jab", -1}), "the fade-in"));
  EXPECT_TRUE(
      is_refused(graph_of(StateMachine{.states = {{"p", {}, {{"q"}}, "walk"}}}), R"(state "p")"));
  EXPECT_TRUE(is_refused({}, "it has no root"));
}

TEST(GraphErrors, ACycleIsSpelledOut) {
  Graph graph;
  graph.add("p", graph::TimeScale{"q", "a"});
  graph.add("q", graph::Blend{"walk", "p"});
  EXPECT_TRUE(is_refused(graph, R"(a cycle: "q" -> "p" -> "q")"));
  EXPECT_TRUE(is_refused(graph_of(StateMachine{.states = {{.name = "p", .node = "top"}},
                                               .nesting = StateMachine::Nesting::group}),
                         "cycle"));
}

TEST(GraphErrors, ANodeHasOneClockAndSoOneUse) {
  Graph graph;
  const std::string shared = graph.add("shared", graph::Clip{"walk"});
  graph.add("top", graph::Blend{shared, shared});
  EXPECT_TRUE(is_refused(graph, "already an input elsewhere"));
  graph.add("shared", graph::Clip{"run"});
  EXPECT_TRUE(is_refused(graph, "two nodes are named"));
}

TEST(GraphErrors, ANodeThatWouldNeverShowIsAMistake) {
  Graph graph;
  graph.add("shot", graph::OneShot{"gait", "jab"});
  graph.add("gait", graph::Blend{"walk", "run", "a"});
  EXPECT_TRUE(is_refused(graph, R"(node "shot" is not below the root, which is "gait")"));
  graph::BlendSpace2D space{"stick", {{"walk"}}};
  space.triangles.emplace();
  EXPECT_TRUE(is_refused(graph_of(space), "triangles is empty"));
}

TEST(GraphErrors, EachLimitHoldsExactly) {
  for (const std::size_t extra : {0, 1}) {
    const auto expect = [&](const Graph& graph, const char* cause) {
      EXPECT_TRUE(extra == 0 ? Library::create(definition_for(graph)).has_value()
                             : is_refused(graph, cause))
          << cause;
    };
    Graph deep = graph_of(graph::Clip{"walk"});
    while (deep.nodes.size() < limits::graph_depth + extra) {
      deep.add(std::to_string(deep.nodes.size()), graph::TimeScale{deep.root, "a"});
    }
    expect(deep, "64 nodes deep");

    graph::BlendSpace1D space{"a"};
    while (space.points.size() < limits::blend_points + extra) {
      space.points.push_back({"walk", space.points.size()});
    }
    expect(graph_of(space), "from 1 to 64 points");

    StateMachine machine;
    while (machine.states.size() < limits::graph_states + extra) {
      machine.states.push_back({std::to_string(machine.states.size())});
    }
    expect(graph_of(machine), "more than 1024 states");

    // The machine, 1,023 states of four nodes each, and one of three or four.
    Graph wide;
    StateMachine holder{"top"};
    while (holder.states.size() < limits::graph_states) {
      const std::string name = std::to_string(holder.states.size());
      const bool is_small = holder.states.empty() && extra == 0;
      wide.add(name, is_small ? Graph::Kind(graph::Blend{"walk", "run"})
                              : graph::Blend3{"walk", "run", "idle"});
      holder.states.push_back({.name = name, .node = name});
    }
    wide.add(holder);
    expect(wide, "more than 4096 nodes");
  }
}

TEST(GraphErrors, APackTakesOnlyACharacterThatFitsIt) {
  EXPECT_TRUE(fails_with(with_character(puppet_pack(), {.masks = {{"wings", {{"wing"}}}}}),
                         R"(no joint named "wing")"));
  EXPECT_TRUE(fails_with(with_character(puppet_pack(), {.hit_shapes = {{"wing"}}}),
                         R"(no joint named "wing")"));
  Graph graph = graph_of(graph::Clip{"Walk"});
  graph.name = "Walk";
  EXPECT_TRUE(
      fails_with(with_character(puppet_pack(), {.graphs = {graph}}), "has the name of a clip"));
}

}  // namespace
}  // namespace tactus::test
