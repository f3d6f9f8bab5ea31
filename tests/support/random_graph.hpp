#pragma once

#include <cstdint>
#include <span>

#include "tactus/playback/character.hpp"
#include "tactus/playback/world.hpp"

// Random graphs for the puppet, and random play on them. It uses only integers.
namespace tactus::test {

enum class GraphStyle : std::uint8_t {
  any,

  /// No node cuts, so no joint may jump.
  smooth,

  /// With the nodes and the rules of a baked AnimationTree.
  godot,
};

/// Its graph is named "graph", and plays the puppet's clips.
CharacterDefinition random_character(std::uint64_t seed, GraphStyle style);

/// The same, with the puppet. The styles take turns unless one is given.
Library graph_library(const Pack& puppet, std::uint64_t seed, std::optional<GraphStyle> style = {});

/// For the imp, which has the puppet's clips. One gives way to `animate`, or to a controller.
Pack with_bedrock_graph(const Pack& imp, std::uint64_t seed, GraphStyle style = GraphStyle::any);
Library bedrock_graph_library(const Pack& imp, std::uint64_t seed,
                              GraphStyle style = GraphStyle::any);

/// Gives the entities of a random graph their requests, parameters and commands.
class GraphDriver {
 public:
  explicit GraphDriver(const Library& library);

  /// Some ticks get nothing, so that the graphs can come to rest.
  void drive(World& world, std::span<const Entity> entities, std::uint64_t input) const;

  /// One request or, for some inputs, none.
  void request(World& world, Entity entity, std::uint64_t input) const;

 private:
  Library library_;
  std::vector<std::string> requests_;
};

}  // namespace tactus::test
