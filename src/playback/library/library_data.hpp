#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "pack/clip_data.hpp"
#include "playback/library/mask_groups.hpp"
#include "playback/library/name_table.hpp"
#include "playback/library/parameter_grid.hpp"
#include "playback/modifiers/modifier_data.hpp"
#include "playback/state/state.hpp"
#include "tactus/playback/library.hpp"

namespace tactus::detail {

class NodeDriver;
struct GraphData;

/// What an entry can play: a pack's clip, or else a graph.
struct LibraryClip : Named {
  const Clip* clip = nullptr;
  std::shared_ptr<const GraphData> graph;
  const Tracks* tracks = nullptr;
  std::span<const EventKey> events;
  std::span<const NestedKeys> nested;
  EventTimes key_times;
  Fixed length;

  /// The index of its pack's first clip, which nested keys count from.
  std::uint32_t first_of_pack = 0;
  StoredCue next;

  /// For each of its curves, the library's index of the property. And the same, sorted.
  std::vector<std::uint32_t> properties;
  std::vector<std::uint32_t> sorted_properties;

  /// The position from which every one of its curves has a value.
  Fixed fully_keyed_from;

  /// Its own, or perhaps through a nested clip.
  bool has_properties = false;
  bool has_captures = false;
  bool has_sounds = false;
  bool has_undos_on_stop = false;

  /// Whether it has root motion, and whether that is ever other than standing still.
  bool has_motion = false;
  bool travels = false;

  /// How far its position curve goes from its start to its end.
  Vec3 lap_translation;

  /// Whether the library's driver steps playheads under it, and whether it steps its own.
  bool has_children = false;
  bool is_paced = false;

  /// For a clip of a Bedrock pack, its index there.
  std::uint32_t bedrock_index = none;

  /// For a clip group, the clips and machines that it plays.
  std::size_t member_count = 0;

  /// The machine that it is a state of, if it is made for that.
  std::uint32_t machine = none;
};

struct LibraryProperty : Named {
  ValueType type = ValueType::real;
};

struct LibraryMask : Named {
  std::optional<JointMask> joints;

  /// The ids of the properties and events that are inside it, sorted. Nothing if they all are.
  std::optional<std::vector<std::uint64_t>> tracks;

  [[nodiscard]] bool has_track(std::uint64_t track) const {
    return !tracks || std::ranges::binary_search(*tracks, track);
  }
};

struct LibraryChain : Named {
  std::vector<StoredCue> cues;
};

/// A number, an angle or one component of a vector.
struct LibraryParameter : Named {
  Fixed initial;
  ParameterGrid grid;
  bool is_trigger = false;

  /// Whether any machine has a condition on it, and whether any graph reads it.
  bool is_tested = false;
  bool steers_graph = false;

  /// Whether a node of a graph has added it, and if so the names of its values from 1 up.
  bool is_request = false;
  std::vector<std::string> choices;

  /// The vector that it is a component of, if any.
  std::uint32_t vector = none;

  /// The modifier that it is an input of, if any. For a weight, the ticks that a whole fade takes.
  std::uint32_t modifier = none;
  Fixed fade;
};

/// Parameters that lie together and are set together.
struct ParameterSpan {
  std::uint32_t first = 0;
  std::uint32_t size = 1;
};

struct LibraryVector : Named {
  ParameterSpan components;
};

struct LibraryLocator : Named, Mount {};

struct StoredCondition {
  std::uint32_t parameter = 0;
  Condition::Test test = Condition::Test::not_equal;
  Fixed value;
};

struct StoredTransition {
  std::uint32_t to = 0;
  std::vector<StoredCondition> conditions;
  Fixed blend = unset;
  Tick after = 0;
  bool when_played = false;

  /// If there is one, it is the only condition.
  ExpressionIndex expression = none;

  // The rest are for a machine in a graph.

  /// One of the graph's.
  std::uint32_t fade = none;
  bool is_automatic = true;
  bool interrupts_travel = false;
  bool at_end = false;

  /// For travel. Nothing if travel cannot use it.
  std::optional<Fixed> cost;
};

struct MachineState : Named {
  /// With no clip, the state stops its controller.
  StoredCue cue;

  /// Those from any state come first.
  std::vector<StoredTransition> transitions;
  ExpressionIndex on_entry = none;
  ExpressionIndex on_exit = none;

  /// The clip whose events fire as it is left, if any.
  std::uint32_t exit_clip = none;

  /// Where travel takes it to be.
  Vec2 position;
};

struct LibraryMachine : Named {
  NameTable<MachineState> states{"state"};

  /// Whether scripts choose its transitions, and so must run on every tick.
  bool has_scripts = false;

  /// The Bedrock clip group that nests it, or else a graph that does, if any.
  std::uint32_t owner = none;

  /// Whether a node of a graph runs it, and no controller can.
  bool is_in_graph = false;
};

/// What posing reads, by index. A clip that animates no joint is null.
struct JointAssets {
  std::vector<const JointTracks*> clips;

  /// Each has a raw Fixed for every joint and morph.
  std::vector<const std::int32_t*> masks;
  MaskGroups mask_groups;
};

struct LibraryData : Named {
  std::vector<Pack> packs;
  const Rig* rig = nullptr;
  std::uint64_t simulation_hash = 0;

  NameTable<LibraryClip> clips{"clip"};
  NameTable<LibraryProperty> properties{"property"};
  NameTable<LibraryMask> masks{"mask"};
  NameTable<LibraryChain> chains{"chain"};
  NameTable<LibraryParameter> parameters{"parameter"};
  NameTable<LibraryVector> vectors{"vector"};
  NameTable<LibraryMachine> machines{"state machine"};
  NameTable<LibraryModifier> modifiers{"modifier"};
  NameTable<LibraryLocator> locators{"locator"};

  /// The modifiers' inputs come after all other parameters, and the placement's after them.
  std::uint32_t first_modifier_input = 0;
  std::uint32_t first_placement_input = 0;
  std::vector<Fixed> initial_modifier_values;

  /// Empty unless it has modifiers.
  std::vector<JointTransform> rest_joints;

  /// The hash of each joint's name.
  std::vector<std::uint64_t> joint_ids;

  /// Null if every clip follows the clock. Its machines come first, and the variables are its own.
  std::shared_ptr<const NodeDriver> nodes;
  NameTable<Named> variables{"variable"};

  JointAssets joint_assets;

  /// Each pack's clip named RESET, if it has one.
  std::vector<std::uint32_t> reset_clips;

  /// The parameter that a new entity gets its seed in, if a graph draws random numbers.
  std::uint32_t seed_parameter = none;

  /// That of a new controller.
  Mixing usual_mixing = Mixing::replace;
  bool has_motion = false;
  bool has_undos_on_stop = false;
  bool has_graphs = false;

  /// Whether a script runs on every tick, whatever is playing.
  bool is_always_due = false;
};

/// A locator or a joint, by the hash of its name.
inline std::optional<Mount> find_mount(const LibraryData& library, std::uint64_t id) {
  if (const std::optional<std::uint32_t> locator = library.locators.find_id(id)) {
    return library.locators[*locator];
  }
  const auto joint = std::ranges::find(library.joint_ids, id);
  if (joint == library.joint_ids.end()) {
    return std::nullopt;
  }
  return Mount{static_cast<std::size_t>(joint - library.joint_ids.begin())};
}

/// Whether any of a controller's entries has root motion, even one that no longer shows.
inline bool has_motion(const LibraryData& library, const Controller& controller) {
  const auto plays_motion = [&](const BlendEntry& entry) {
    return entry.playhead.clip != none && library.clips[entry.playhead.clip].has_motion;
  };
  return library.has_motion && std::ranges::any_of(controller.entries, plays_motion);
}

}  // namespace tactus::detail
