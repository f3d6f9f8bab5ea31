#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "pack/clip_data.hpp"
#include "playback/catalogue.hpp"
#include "playback/state.hpp"
#include "tactus/playback/library.hpp"

namespace tactus::detail {

struct LibraryClip : Named {
  const Clip* clip = nullptr;
  const Tracks* tracks = nullptr;
  std::span<const EventKey> events;
  KeyLadder key_times;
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
  bool owes_resets = false;

  /// Whether its root motion is ever other than standing still.
  bool travels = false;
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
};

struct MachineState : Named {
  /// With no clip, the state stops its controller.
  StoredCue cue;

  /// Those from any state come first.
  std::vector<StoredTransition> transitions;
};

struct LibraryMachine : Named {
  Catalogue<MachineState> states{"state"};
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

  Catalogue<LibraryClip> clips{"clip"};
  Catalogue<LibraryProperty> properties{"property"};
  Catalogue<LibraryMask> masks{"mask"};
  Catalogue<LibraryChain> chains{"chain"};
  Catalogue<LibraryParameter> parameters{"parameter"};
  Catalogue<LibraryMachine> machines{"state machine"};

  JointAssets joint_assets;

  /// The start of each pack's clip named RESET, if it has one.
  std::vector<Part> reset_parts;
  bool has_motion = false;
};

}  // namespace tactus::detail
