#pragma once

#include <cstdint>

#include "tactus/math/fixed.hpp"

namespace tactus {

/// Robert Penner's easing curves.
enum class Easing : std::uint8_t {
  linear,
  sine,
  quadratic,
  cubic,
  quartic,
  quintic,
  exponential,
  circular,
  back,
  elastic,
  bounce,
};

/// Which end of the motion is eased.
enum class EaseEnd : std::uint8_t { in, out, in_out };

/// The eased progress at `t`, which is clamped to 0 to 1. Exactly 0 and 1 at the ends, and within
/// 0.51 steps between them.
Fixed ease(Easing curve, EaseEnd end, Fixed t);

/// The same for the curve t^power, within 1 step. The power must be above zero.
Fixed ease(Fixed power, EaseEnd end, Fixed t);

}  // namespace tactus
