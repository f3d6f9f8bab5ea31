#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "pack/tracks.hpp"
#include "tactus/math/fixed.hpp"

// The state of a graph that an entry is playing. None of these has padding, so that the history can
// log the words that a tick changes.
namespace tactus::detail {

/// The clock of a clip node.
struct ClipState {
  /// A Playhead's phase, and how far the last tick moved it.
  Fixed phase;
  Fixed step;

  /// Grows on a wrap, a turn and a seek.
  std::uint32_t pass = 0;
  bool has_lapped = false;

  /// Whether it fired its keys in the last tick.
  bool is_heard = false;

  /// Set only while a tick is being run.
  bool is_visited = false;
  bool is_backwards = false;

  friend bool operator==(const ClipState&, const ClipState&) = default;
};

/// What a node that chooses between its inputs, or keeps them in step, has to remember.
struct SelectorState {
  /// The time that a Godot node or a blend space last reported.
  Fixed position;

  /// How far its fades have got. Godot's one-shot and transition count down.
  Fixed fade_in;
  Fixed fade_out;

  /// A machine's time in its state, or what is left until a one-shot repeats.
  Fixed timer;

  // States of its machine, or for a blend space the nearest point.
  std::uint32_t current = none;
  std::uint32_t previous = none;

  /// A state to start in on its next visit.
  std::uint32_t requested = none;

  /// The ends of its travel, and how many transitions of that it has taken.
  std::uint32_t route_from = none;
  std::uint32_t route_to = none;
  std::uint32_t hops = 0;

  /// Of the graph's fades, that of its last transition.
  std::uint32_t fade = none;

  /// The clip node that the others keep in step with.
  std::uint32_t leader = none;

  /// Counts its events, or its random draws.
  std::uint32_t pass = 0;

  bool is_active = false;
  bool is_fading_out = false;
  bool will_repeat = false;

  /// Whether a machine has fired `enter` for its state, and no `exit` yet.
  bool is_entered = false;

  // What Godot's machine has left for its next visit.
  bool restarts = false;
  bool restarts_previous = false;
  bool teleports = false;
  bool skips_wait = false;
  std::array<bool, 4> unused{};

  friend bool operator==(const SelectorState&, const SelectorState&) = default;
};

/// A clip with a part in the pose, or else a masked node that covers part of those after it.
struct ShownNode {
  std::uint32_t node = 0;

  /// For an outgoing one, the node that is fading it out.
  std::uint16_t owner = 0;

  /// How many covers it is under.
  std::uint8_t depth = 0;

  /// For a clip that a cut has replaced. It still gives that tick's root motion.
  bool only_moves = false;

  /// For a cover, what is left of its base inside the mask.
  Fixed weight;

  /// In the clip, and the distance that led there.
  Fixed phase;
  Fixed step;
};

/// Outgoing clips beyond these are dropped, oldest first.
inline constexpr std::size_t max_outgoing = 256;

/// A cut can show a node twice, and so can each machine above it.
inline constexpr std::size_t max_shown = 32'768;

/// Whether a graph needs to be stepped on every tick.
enum class Activity : std::uint32_t {
  changing,

  /// Its last tick only moved loops on. The next will check that nothing else changes.
  settling,

  /// It is a function of the clock until a key, a seam or an input comes.
  steady,
};

struct GraphRunCore {
  /// That of its last step.
  Tick tick = 0;
  std::uint32_t entry = 0;
  Activity activity = Activity::changing;
};

struct GraphRun : GraphRunCore {
  // By each node's slot.
  std::vector<ClipState> clips;
  std::vector<SelectorState> selectors;

  /// What its last step gave, in the order of folding.
  std::vector<ShownNode> shown;

  /// Clips that an interrupted fade has detached from their nodes. Oldest first.
  std::vector<ShownNode> outgoing;
};

}  // namespace tactus::detail
