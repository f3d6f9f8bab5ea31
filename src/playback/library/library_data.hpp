#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "pack/bedrock_data.hpp"
#include "pack/clip_data.hpp"
#include "playback/library/name_table.hpp"
#include "playback/state/state.hpp"
#include "tactus/playback/library.hpp"

namespace tactus::detail {

struct LibraryClip : Named {
  const Clip* clip = nullptr;
  const Tracks* tracks = nullptr;
  std::span<const EventKey> events;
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

  /// Whether its root motion is ever other than standing still.
  bool travels = false;

  /// Whether Molang has a say in its time, or runs at its keys.
  bool is_paced = false;
  bool is_group = false;

  /// Null unless it is of a Bedrock rig.
  const BedrockClip* bedrock = nullptr;

  /// For each of its events, what it runs.
  std::vector<ExpressionIndex> key_scripts;

  /// For the clip group of a state.
  std::uint32_t machine = none;

  [[nodiscard]] bool has_children() const { return is_paced || is_group; }
};

struct LibraryProperty : Named {
  ValueType type = ValueType::real;
};

struct LibraryMask : Named {
  std::optional<JointMask> joints;
};

struct LibraryChain : Named {
  std::vector<StoredCue> cues;
};

struct LibraryParameter : Named {
  Fixed initial;
  bool is_trigger = false;
};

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
};

struct LibraryMachine : Named {
  NameTable<MachineState> states{"state"};

  /// Whether it is a Bedrock animation controller.
  bool has_molang = false;

  /// The clip group that it is a member of, if any.
  std::uint32_t owner = none;
};

/// One clip at one position.
struct Part {
  std::uint32_t clip = 0;
  Fixed position;

  /// The clip's length while it loops, and otherwise zero.
  Fixed lap;
};

/// What posing reads, by index. A clip that animates no joint is null.
struct JointAssets {
  std::vector<const JointTracks*> clips;
  std::vector<const JointMask*> masks;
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
  NameTable<LibraryMachine> machines{"state machine"};

  /// Null unless it has a Bedrock pack. That one's machines come first, and its slots are these.
  const BedrockData* bedrock = nullptr;
  NameTable<Named> variables{"variable"};

  JointAssets joint_assets;

  /// The start of each pack's clip named RESET, if it has one.
  std::vector<Part> reset_parts;
  bool has_motion = false;
  bool has_undos_on_stop = false;

  [[nodiscard]] Mixing usual_mixing() const {
    return bedrock != nullptr ? Mixing::add : Mixing::replace;
  }

  /// Whether a script runs on every tick, whatever is playing.
  [[nodiscard]] bool is_always_due() const {
    return bedrock != nullptr && bedrock->pre_animation != none;
  }
};

}  // namespace tactus::detail
