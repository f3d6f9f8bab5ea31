#pragma once

#include "tactus/math/fixed.hpp"

// Angles are in radians. Unless noted, results are within 0.51 steps for every input, however
// large: angles are reduced with a 112-bit pi, not with the constant below.
namespace tactus {

inline constexpr Fixed pi = Fixed::from_raw(205887);

Fixed sin(Fixed angle);
Fixed cos(Fixed angle);

/// Within 0.51 steps while the result is below 1,000, and one part in a million up to 10^9.
Fixed tan(Fixed angle);

/// Inputs outside -1 to 1 are clamped.
Fixed asin(Fixed sine);
Fixed acos(Fixed cosine);

Fixed atan(Fixed tangent);

/// The angle of the point (x, y), from -pi to pi. Zero at the origin.
Fixed atan2(Fixed y, Fixed x);

}  // namespace tactus
