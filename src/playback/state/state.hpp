#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>
#include <variant>
#include <vector>

#include "math/components.hpp"
#include "playback/state/graph_run.hpp"
#include "playback/state/playhead.hpp"
#include "playback/state/reusing_list.hpp"
#include "tactus/molang/program.hpp"
#include "tactus/playback/command.hpp"

// All that an entity is. Indices refer to its library, and a controller's name to its World.
// saving/state_schema.cpp lists every field again, for saving: change the two together.
namespace tactus::detail {

inline constexpr Tick never = std::numeric_limits<Tick>::max();

/// For a time that was not given.
inline constexpr Fixed unset = -1;

/// A checked Cue.
struct StoredCue {
  /// The phase is the offset from the section's start, if there is one.
  Playhead playhead;
  bool has_offset = false;
  Fixed blend = unset;
  Fixed fade_in;
  Fixed fade_out = unset;
};

/// Where a cue starts.
inline Playhead first_place(const StoredCue& cue, bool backwards) {
  Playhead playhead = cue.playhead;
  const bool from_end = backwards && (!cue.has_offset || playhead.phase == playhead.span);
  const Fixed offset = std::exchange(playhead.phase, from_end ? playhead.span : 0);
  if (cue.has_offset && !from_end) {
    playhead.move(offset.raw());
  }
  return playhead;
}

struct Settings {
  std::int32_t order = 0;
  std::uint32_t mask = none;
  Fixed weight = 1;
  Fixed transition;
  Fixed bone_reset = unset;
  Fixed blend_out;
  Mixing mixing = Mixing::replace;
  Easing curve = Easing::linear;
  EaseEnd curve_end = EaseEnd::in_out;
  bool keeps_properties = true;

  friend bool operator==(const Settings&, const Settings&) = default;
};

/// How an entry comes to cover those before it. Its clock is the controller's speed.
struct Fade {
  /// At the anchor.
  Fixed elapsed;

  /// For what the entry's clip animates, and for what it leaves alone.
  Fixed length;
  Fixed release;
  Easing curve = Easing::linear;
  EaseEnd curve_end = EaseEnd::in_out;

  [[nodiscard]] Fixed longest() const { return std::max(length, release); }
};

/// A clip that is showing. One with no clip fades the controller out, and a frozen one has no rate.
struct BlendEntry {
  /// At the anchor.
  Playhead playhead;
  Fade fade;
  bool has_lapped = false;

  /// Cleared by a stop that resets.
  bool may_keep = true;

  /// Whether a child playhead moves it, a tick at a time, and not the clock. This follows from its
  /// clip.
  bool is_paced = false;
};

/// See push_entry() for how a controller keeps within this.
inline constexpr std::size_t max_entries = 32;

/// What only the newest entry needs, since the others are silent.
struct PlayInstance {
  Tick start = 0;

  /// The tick in which the play was applied, and its place among that tick's. Starts can repeat.
  Tick played_at = 0;
  std::uint32_t ordinal = 0;

  /// At the anchor. It grows on a wrap, a turn, a reversal, a seek and a new loop mode.
  std::uint32_t pass = 0;
  Fixed fade_out = unset;
  bool backwards = false;
  bool finished = false;

  /// Whether there are keys at its start that have yet to fire.
  bool has_pending_start = false;

  /// From a Halt until it is given a rate again.
  bool halted = false;
};

struct MachineRun {
  std::uint32_t machine = none;
  std::uint32_t state = 0;
  Tick entered = 0;

  /// Counts the states entered in that tick.
  std::uint32_t ordinal = 0;
};

/// A set-next. A cue with no clip means that nothing follows.
struct NextClip {
  std::uint32_t clip = none;
  StoredCue next;
};

struct CapturedValue {
  std::uint32_t entry = 0;
  std::uint32_t property = 0;
  Numbers numbers{};
};

/// Keys of the present clip that have fired, and whose undo has not.
struct PendingUndo {
  std::uint64_t signature = 0;
  std::uint64_t undo_signature = 0;
  std::uint32_t count = 0;

  /// In a graph, the node whose clip has the key.
  std::uint32_t node = none;
};

/// A clock that a NodeDriver steps: an entry's own, or that of one of its children.
struct ChildPlayhead {
  std::uint32_t entry = 0;

  /// Grows on a wrap and on a reversal.
  std::uint32_t pass = 0;

  /// A member's playhead. For an entry's own, how long it has been playing.
  Fixed phase;

  /// What is left of a delay.
  Fixed wait;

  /// Until its start delay is over, and it has fired the keys that it starts on.
  bool is_delayed = false;
  bool backwards = false;

  /// Whether it has reached its end, or been round once.
  bool has_played = false;

  /// If its entry is a graph, the node that it is under.
  std::uint32_t node = none;

  [[nodiscard]] bool is_waiting_to_start() const { return is_delayed && wait != 0; }
};

struct ControllerCore {
  std::uint32_t name = 0;
  bool paused = false;

  /// The tick that the entries' phases and fades were last written for.
  Tick anchor = 0;
  Fixed speed = 1;
  Settings settings;
  PlayInstance play;
  MachineRun run;
};

struct Controller : ControllerCore {
  /// Oldest first.
  std::vector<BlendEntry> entries;
  std::vector<StoredCue> queue;

  /// In order of the clip's hash.
  std::vector<NextClip> next_clips;
  std::vector<CapturedValue> captures;

  /// Oldest first.
  std::vector<PendingUndo> pending_undos;

  /// Those of one entry, or of one node of its graph, lie together.
  std::vector<ChildPlayhead> children;

  /// For the entries that have started a graph, oldest first.
  ReusingList<GraphRun> graphs;

  [[nodiscard]] bool is_playing() const {
    return !entries.empty() && entries.back().playhead.clip != none;
  }

  /// Whether the present clip has yet to reach its start tick.
  [[nodiscard]] bool is_waiting(Fixed time) const {
    return is_playing() && floor(time) < play.start;
  }

  /// All the entries but one that is waiting.
  [[nodiscard]] std::size_t started_entries(Fixed time) const {
    return entries.size() - (is_waiting(time) ? 1 : 0);
  }

  /// Whether an entry's properties stay when it goes. Any but a full replacement would jump.
  [[nodiscard]] bool keeps_properties_of(const BlendEntry& entry) const {
    return entry.may_keep && settings.keeps_properties && settings.mixing == Mixing::replace &&
           settings.weight == 1;
  }
};

/// A parameter that is not at its initial value.
struct ParameterValue {
  std::uint32_t parameter = 0;
  Fixed value;
};

/// A modifier's weight on its way to the parameter's value.
struct WeightFade {
  std::uint32_t parameter = 0;
  Fixed from;
  Tick since = 0;
};

struct VariableValue {
  std::uint32_t slot = 0;
  molang::Number value;
};

/// Where a clip left its properties, or else the captured value that one of them was leaving.
struct HeldProperties {
  std::uint32_t clip = 0;
  std::uint32_t captured_property = none;
  bool loops = false;
  bool has_lapped = false;
  Fixed position;

  /// How far it had faded in.
  Fixed weight = 1;
  Numbers captured{};
};

inline constexpr std::size_t max_held_properties = 64;

/// Its rotation is finer than Fixed, or a long run of small turns would drift.
struct FineMotion {
  Vec3 position;
  UnitQuat rotation = no_turn;
  Vec3 scale;

  friend bool operator==(const FineMotion&, const FineMotion&) = default;
};

/// They are only brought up to date now and then. See step/root_motion.hpp.
struct MotionTotals {
  Tick tick = 0;
  FineMotion before_last_tick;
  FineMotion total;
};

// Checked commands. Those that name nothing stay as they were given.

struct ResolvedPlay {
  StoredCue cue;
  bool has_start = false;
  bool freeze_outgoing = false;
  Tick start = 0;
};

struct ResolvedQueue {
  StoredCue cue;
};

struct ResolvedTrigger {
  std::uint32_t chain = 0;
};

struct ResolvedRunMachine {
  std::uint32_t machine = 0;
  std::uint32_t state = 0;
};

struct ResolvedStop {
  Fixed blend = unset;
  bool reset = false;
};

struct ResolvedSection {
  Fixed begin;
  Fixed end;
};

/// Saved state holds the index of the alternative: add new ones at the end.
using ResolvedCommand =
    std::variant<ResolvedPlay, CapturedValue, ResolvedQueue, ClearQueue, NextClip, ResolvedTrigger,
                 ResolvedRunMachine, SetRate, SetSpeed, SetLoop, Seek, Pause, Resume, ResolvedStop,
                 SetWeight, Settings, ParameterValue, StartNow, ResolvedSection, Halt,
                 VariableValue>;

/// Whether it is for the entity as a whole, and has no controller.
inline bool is_for_entity(const ResolvedCommand& resolved) {
  return std::holds_alternative<ParameterValue>(resolved) ||
         std::holds_alternative<VariableValue>(resolved);
}

struct TimedCommand {
  /// When it applies, if a handler gave it.
  Tick tick = 0;

  /// `none` for a parameter or a variable.
  std::uint32_t controller = none;
  ResolvedCommand resolved;
};

using ControllerList = ReusingList<Controller>;

/// The form that is worked on. A World keeps entities packed, and unpacks one when it is due.
struct EntityState {
  std::uint32_t library = 0;

  /// In order of `settings.order`.
  ControllerList controllers;

  /// In order of the parameter's hash.
  std::vector<ParameterValue> parameters;

  /// Oldest first.
  std::vector<HeldProperties> held_properties;
  std::vector<TimedCommand> deferred;

  /// One, once it has played a clip with root motion.
  std::vector<MotionTotals> motion;

  /// By slot, if its library has Molang. Only those that are set are part of the state.
  std::vector<molang::Cell> variables;

  /// In order of the parameter's hash.
  std::vector<WeightFade> fades;
};

}  // namespace tactus::detail
