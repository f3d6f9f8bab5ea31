#pragma once

#include <cstdint>
#include <vector>

#include "playback/graph/blend_space.hpp"
#include "playback/library/library_data.hpp"
#include "tactus/math/limits.hpp"
#include "tactus/playback/graph.hpp"

// A Graph whose names have become indices. compile/ makes it.
namespace tactus::detail {

/// A graph's masks split its tracks into regions, each of which lies wholly inside or outside every
/// mask. This has a bit for each. Godot's rules stop a node that has no weight in any.
using Regions = std::uint64_t;
inline constexpr Regions all_regions = ~Regions{0};

/// What a mask's tracks call root motion that comes from no joint.
inline constexpr std::string_view root_motion_track = "root motion";

// The values of a one-shot's request.
inline constexpr Fixed fire_request = 1;
inline constexpr Fixed abort_request = 2;
inline constexpr Fixed fade_out_request = 3;

// Godot's first two states.
inline constexpr std::uint32_t start_state = 0;
inline constexpr std::uint32_t end_state = 1;

/// How one state gives way to another.
struct GraphFade {
  Fixed length;
  FadeCurve curve;
  bool is_inertial = false;
  Transition::Entry entry = Transition::Entry::restart;

  /// Whether the old state ends with the fade, and so goes on firing its keys.
  bool plays_out = false;
};

struct SyncMarker {
  std::uint64_t name = 0;
  Fixed phase;
};

struct ClipNode {
  [[nodiscard]] bool can_move() const { return playhead.span != 0 || counts_on; }

  /// Where it starts in its clip, and how it goes on.
  Playhead playhead;

  /// What its ClipState counts along. Only a Godot node's differs from the playhead's span.
  Fixed span;

  /// In order, within the span.
  std::vector<SyncMarker> markers;

  /// The masks above it that it shows only inside of.
  std::vector<std::uint32_t> masks;

  /// For a clip of a Bedrock pack, its index there.
  std::uint32_t index_in_pack = none;

  /// The Bedrock controller that it plays. Its playhead then has that machine's first state.
  std::uint32_t machine = none;

  /// Whether the library's driver moves it, and whether that is for other clips that it plays.
  bool is_scripted = false;
  bool has_members = false;

  /// Whether it has no length, but has Molang that may read its time.
  bool counts_on = false;

  /// Whether it is under the added input of a node.
  bool is_added = false;

  /// Whether it is under a node that keeps its clips in phase.
  bool is_in_step = false;

  /// Under Godot's rules, that of each of its clip's keys.
  std::vector<Regions> key_regions;
};

/// The parameters that a machine takes requests by.
struct MachineRequests {
  std::uint32_t travel = none;
  std::uint32_t start = none;
  std::uint32_t next = none;
  std::uint32_t stop = none;
};

struct MachineNode {
  /// The library's. Its states are in the order of the node's inputs.
  std::uint32_t machine = none;
  MachineRequests requests;

  /// For a change of state that no transition makes.
  std::uint32_t usual_fade = none;

  /// What each choice of a request leads to: a state, and then one in each Godot group below it.
  std::vector<std::vector<std::uint32_t>> destinations;
};

struct GraphNode : Named {
  /// A Switch has become a StateMachine.
  Graph::Kind kind;

  /// As inputs_of() lists them, with `none` for one that is missing.
  std::vector<std::uint32_t> inputs;

  /// The first, if it is a vector. For a one-shot, a seek or a Godot transition, its request.
  std::uint32_t parameter = none;

  /// Its place among a run's clips or its selectors, if it has any state.
  std::uint32_t slot = none;
  bool is_clip = false;

  std::uint32_t mask = none;

  /// The regions that its mask has, and those of them that it covers wholly.
  Regions masked = all_regions;
  Regions covered = all_regions;

  ClipNode clip;
  MachineNode machine;
  Triangulation mesh;
};

/// What a property is folded onto under Godot's rules.
struct PropertyBase {
  std::uint32_t property = 0;
  const PropertyCurve* curve = nullptr;
  const Tracks* tracks = nullptr;
  Numbers numbers{};
};

struct GraphData {
  [[nodiscard]] bool follows_godot() const { return rules != Graph::Rules::tactus; }

  /// Each comes before its inputs, so the root is the first.
  NameTable<GraphNode> nodes{"graph node"};

  // The node of each slot.
  std::vector<std::uint32_t> clip_nodes;
  std::vector<std::uint32_t> selector_nodes;

  /// As a run starts.
  std::vector<SelectorState> first_selectors;
  std::vector<GraphFade> fades;

  /// Those of its own one-shots, which are dropped if no node takes them in their tick.
  std::vector<std::uint32_t> shot_requests;

  /// Godot takes two times as equal if they are this near.
  Fixed tolerance;
  Graph::Rules rules = Graph::Rules::tactus;
  bool is_root_motion_local = false;
  bool blends_discrete_tracks = true;
  bool has_missing_clips = false;
  std::vector<PropertyBase> bases;
};

/// The product of two weights, rounded towards zero.
inline Fixed times_weight(Fixed weight, Fixed factor) {
  constexpr Fixed most = limits::graph_weight;
  const std::int64_t product = weight.raw() * std::clamp(factor, -most, most).raw();
  return std::clamp(Fixed::from_raw(product / Fixed::raw_one), -most, most);
}

/// Two nodes may play one clip, and their events must have different ids.
inline std::uint32_t pass_in_graph(std::uint32_t node, std::uint32_t pass) {
  return pass * static_cast<std::uint32_t>(limits::graph_nodes) + node;
}

/// How far a fade has come when it is `share` of the way through its length.
Fixed along_curve(const FadeCurve& curve, Fixed share);

/// Null unless that state of a Godot machine is a grouped machine.
inline const GraphNode* find_godot_group(const GraphData& graph, const GraphNode& machine,
                                         std::uint32_t state) {
  const std::uint32_t input = state != none ? machine.inputs[state] : none;
  const auto* inner =
      input != none ? std::get_if<graph::GodotMachine>(&graph.nodes[input].kind) : nullptr;
  const bool is_group = inner != nullptr && inner->type == graph::GodotMachine::Type::grouped;
  return is_group ? &graph.nodes[input] : nullptr;
}

/// Null unless the entry plays a graph.
inline const GraphData* graph_of(const LibraryData& library, const Controller& controller,
                                 std::size_t entry) {
  const std::uint32_t clip = controller.entries[entry].playhead.clip;
  return clip != none ? library.clips[clip].graph.get() : nullptr;
}

/// Null if the entry has started none.
template <typename AnyController>
auto* find_run(AnyController& controller, std::size_t entry) {
  auto* run = std::ranges::find(controller.graphs, entry, &GraphRun::entry);
  return run != controller.graphs.end() ? run : nullptr;
}

}  // namespace tactus::detail
