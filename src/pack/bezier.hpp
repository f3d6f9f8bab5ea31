#pragma once

#include <cstdint>

#include "pack/layout.hpp"

namespace tactus::detail {

/// Progress along a segment, in `fine_bits`. Easing may take it a little outside 0 to 1.
using Progress = std::int64_t;

inline constexpr Progress whole_way = Progress{1} << fine_bits;

/// The weights of a cubic Bezier's two control points, and of its end with both of them.
struct BezierWeights {
  explicit BezierWeights(Progress t) {
    const Progress spread = 3 * t * (whole_way - t) >> fine_bits;
    second = spread * t >> fine_bits;
    first = spread - second;
    rise = second + ((t * t >> fine_bits) * t >> fine_bits);
  }

  Progress first = 0;
  Progress second = 0;
  Progress rise = 0;
};

/// Where a Bezier reaches a share of its time, given those of its control points. Being within the
/// segment, they make that rise steadily.
inline Progress solve_bezier(Progress first, Progress second, Progress time) {
  Progress found = 0;
  for (Progress bit = whole_way / 2; bit != 0 && time != 0; bit /= 2) {
    const BezierWeights weights(found + bit);
    const Progress bend = weights.first * first + weights.second * (second - whole_way);
    found += weights.rise + (bend >> fine_bits) <= time ? bit : 0;
  }
  return found;
}

}  // namespace tactus::detail
