#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tactus/playback/godot_nodes.hpp"
#include "tactus/playback/graph_nodes.hpp"

namespace tactus {

/// A tree of nodes that blends clips by an entity's parameters. Put it in a library, and play it by
/// its name as you would a clip.
struct Graph {
  /// Packs hold the index of the alternative: add new ones at the end.
  using Kind =
      std::variant<graph::Clip, graph::Blend, graph::Blend3, graph::Add, graph::Subtract,
                   graph::BlendSpace1D, graph::BlendSpace2D, graph::TimeScale, graph::TimeSeek,
                   graph::OneShot, graph::Switch, StateMachine, graph::GodotAnimation,
                   graph::GodotOneShot, graph::GodotTransition, graph::GodotMachine>;

  struct Node {
    std::string name;
    Kind kind;
  };

  /// A moment of a clip, such as a footfall. Clips in step pass markers of one name together.
  struct Marker {
    std::string clip;
    std::string name;
    Fixed time;
  };

  /// What a property with no RESET key is folded onto under Godot's rules, in place of zero.
  struct BaseValue {
    std::string property;
    Vec4 numbers;
  };

  enum class Rules : std::uint8_t {
    /// Poses are averaged by their weights.
    tactus,

    /// Each clip's difference from rest is applied in turn, and weights may be any number.
    godot,

    /// The same, with each track's weights divided by their total.
    godot_normalized,
  };

  /// Adds a node and makes it the root, so add a node's inputs before it. Returns the name. A state
  /// machine's cues become nodes too.
  std::string add(std::string node_name, Kind kind);

  /// By the machine's own name.
  std::string add(const StateMachine& machine) { return add(machine.name, machine); }

  std::string name;
  std::vector<Node> nodes;
  std::string root;
  std::vector<Marker> markers;

  // For a graph that was an AnimationTree.
  Rules rules = Rules::tactus;
  bool is_root_motion_local = false;
  bool blends_discrete_tracks = true;
  std::vector<BaseValue> base_values;
};

/// As a character file has it, such as "one_shot".
std::string_view name_of(const Graph::Kind& kind);

/// The names of a node's inputs. One that it lacks, as for a state that shows nothing, is empty.
std::vector<std::string> inputs_of(const Graph::Kind& kind);

}  // namespace tactus
