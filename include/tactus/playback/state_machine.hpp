#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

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

struct Transition {
  std::string to;

  /// All must hold.
  std::vector<Condition> conditions;

  /// The cross-fade in ticks. Unless given, it is that of the new state's cue.
  std::optional<Fixed> blend;

  /// The least number of ticks in the state.
  Tick after = 0;

  /// Whether to wait until the state's clip has finished, or has been round once.
  bool when_played = false;
};

/// Each tick, after its clip has moved, a machine takes the first transition that it can, if any.
struct StateMachine {
  struct State {
    std::string name;

    /// Nothing stops the controller. A clip that would play once holds its last frame.
    std::optional<Cue> cue;
    std::vector<Transition> transitions;
  };

  std::string name;
  std::vector<State> states;

  /// Tried before a state's own, from every state but the one that they lead to.
  std::vector<Transition> from_any_state;
};

}  // namespace tactus
