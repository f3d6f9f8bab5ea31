#pragma once

#include "support/test_scene.hpp"

namespace tactus::test {

/// "walk" loops for 40 ticks, with "step" at 10 and 30. "run" loops for 20, with "step" at 2 and
/// 14. "idle" loops for 60. "jab" lasts 12, with "hit" at 6, and "arm" at 3, which "disarm" takes
/// back. Each has the property "x", which is its position plus 100, 200, 300 or 400. "walk" and
/// "run" move 1 m and 2 m along z.
///
/// The parameters are "a", "b", the vector "stick" and the trigger "strike".
LibraryDefinition definition_for(Graph graph);

/// An entity that has played a graph at tick 0.
class GraphScene : public TestScene {
 public:
  explicit GraphScene(const Graph& graph, const WorldOptions& options = {});

  void set(std::string_view parameter, double value);
  void request(std::string_view node, std::string_view choice);

  /// Advances by some ticks, and returns their events, without those of loops.
  Names run(Tick ticks);

  /// Of a clip that is showing, or -1.
  double position_of(std::string_view clip);
  std::string state_of(std::string_view node);
};

/// With a random graph. Every fifth is a Bedrock model's, and the others are the puppet's.
Library random_graph_library(std::uint64_t seed);

/// A graph of one node, named "top".
Graph graph_of(Graph::Kind kind);

}  // namespace tactus::test
