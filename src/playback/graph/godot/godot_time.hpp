#pragma once

#include "playback/graph/graph_stepper.hpp"

// The nodes in this folder keep time as Godot 4.6 does, faults and all, so that a baked tree
// changes on the ticks that the engine's did. The engine itself is their test.
namespace tactus::detail {

/// Compares times as the engine does: those within one part in 100,000 are equal.
class GodotTime {
 public:
  static constexpr Fixed endless = limits::tick;

  explicit GodotTime(GraphStepper& stepper) : stepper_(stepper) {}

  [[nodiscard]] bool is_equal(Fixed a, Fixed b) const {
    const Fixed relative = Fixed::from_raw(abs(a).raw() / 100'000);
    return abs(a - b) <= std::max(relative, stepper_.graph().tolerance);
  }

  [[nodiscard]] bool is_below(Fixed a, Fixed b) const { return a < b && !is_equal(a, b); }
  [[nodiscard]] bool is_above(Fixed a, Fixed b) const { return a > b && !is_equal(a, b); }

  /// In the ticks of the clip that reported it.
  [[nodiscard]] Fixed remaining(const NodeTime& time, bool breaks_loop = false) const {
    if (time.is_endless || (time.loops && !breaks_loop)) {
      return endless;
    }
    if (time.loops) {
      stepper_.note_change();
    }
    const Fixed left = time.length - time.position;
    return (time.loops && time.reaches_end) || is_equal(left, 0) ? 0 : left;
  }

 private:
  GraphStepper& stepper_;
};

/// A fade never gives a weight of zero, so that its input still runs and fires its keys.
inline Fixed above_zero(Fixed weight) {
  return weight != 0 ? weight : Fixed::from_raw(1);
}

/// The visit for the inputs of a node that chooses between them. They keep time on their own.
inline Visit without_group(Visit visit) {
  visit.group = nullptr;
  return visit;
}

}  // namespace tactus::detail
