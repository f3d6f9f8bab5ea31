#pragma once

#include <cmath>

#include "tactus/math/fixed.hpp"

// The border between Fixed and floating point, for tools and renderers. A float that was computed
// on each machine separately must not be turned into simulation state.
namespace tactus {

constexpr double to_double(Fixed value) {
  return static_cast<double>(value.raw()) / Fixed::raw_one;
}

/// The nearest Fixed. Saturates, and turns NaN into zero.
inline Fixed to_fixed(double value) {
  if (std::isnan(value)) {
    return {};
  }
  if (std::abs(value) >= to_double(Fixed::max())) {
    return value > 0 ? Fixed::max() : Fixed::min();
  }
  return Fixed::from_raw(std::llround(value * Fixed::raw_one));
}

}  // namespace tactus
