#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tactus/math/easing.hpp"
#include "tactus/playback/cue.hpp"
#include "tactus/playback/parameter.hpp"

namespace tactus {

/// Unless the last two are given, it tests that the parameter is not zero.
struct Condition {
  enum class Test : std::uint8_t {
    not_equal,
    equal,
    less,
    less_or_equal,
    greater,
    greater_or_equal,
  };

  std::string parameter;
  Test test = Test::not_equal;
  Fixed value = 0;
};

/// The shape of a fade.
struct FadeCurve {
  struct Point {
    Fixed x;
    Fixed y;
    Fixed slope_before;
    Fixed slope_after;
  };

  Easing easing = Easing::linear;
  EaseEnd end = EaseEnd::in_out;

  /// In place of the easing: a cubic through these, in order of x. Both axes run from 0 to 1.
  std::vector<Point> points;
};

struct Transition {
  /// Where the new state's clips begin.
  enum class Entry : std::uint8_t {
    restart,

    /// Where they were when the state was last left.
    resume,

    /// At the old state's phase. The two stay in step while they fade.
    keep_phase,
  };

  std::string to;

  /// All must hold.
  std::vector<Condition> conditions;

  /// The cross-fade in ticks. Unless given, it is that of the new state's cue, or the machine's.
  std::optional<Fixed> blend;

  /// The least number of ticks in the state.
  Tick after = 0;

  /// Whether to wait until the state's clip has finished, or has been round once.
  bool when_played = false;

  /// Of those that can be taken, the lowest wins, and then the first.
  std::int32_t priority = 1;

  // The rest need a machine that is a node of a graph.

  /// Whether to wait for the moment when the fade would end with the clip, or with its lap.
  bool at_end = false;

  /// Whether it is taken only on the way to a state that has been requested.
  bool only_by_travel = false;

  /// Whether the old state stops playing, and its motion dies away under the new one.
  bool is_inertial = false;
  Entry entry = Entry::restart;
  FadeCurve curve;
};

/// Each tick, after its clip has moved, a machine takes the first transition that it can, if any.
/// Run one on a controller, or add it to a Graph. It starts in its first state.
struct StateMachine {
  struct State {
    std::string name;

    /// Nothing stops the controller. A clip that would play once holds its last frame.
    std::optional<Cue> cue;
    std::vector<Transition> transitions;

    /// In a graph: the node or the clip to show, in place of a cue.
    std::string node;
  };

  /// How a machine behaves as a state of another, in a graph.
  enum class Nesting : std::uint8_t {
    /// It goes to its first state each time that it is entered.
    restart,

    /// It keeps its state, and restarts only that.
    keep_state,

    /// Its states become its parent's, with names such as "air/fall".
    group,
  };

  std::string name;
  std::vector<State> states;

  /// Tried before a state's own, from every state but the one that they lead to.
  std::vector<Transition> from_any_state;

  /// The cross-fade where neither a transition nor a cue gives one.
  std::optional<Fixed> blend;
  Nesting nesting = Nesting::restart;
};

}  // namespace tactus
