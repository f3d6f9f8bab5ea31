#pragma once

#include <algorithm>
#include <cmath>

#include "support/random.hpp"
#include "tactus/math/fixed.hpp"

// The reference for the maths tests is the C library in long double, which holds any Fixed exactly.
namespace tactus::test {

using Real = long double;

inline Real real(Fixed value) {
  return static_cast<Real>(value.raw()) / Fixed::raw_one;
}

/// In steps, beyond `relative` times the exact value. Results out of range should saturate.
inline Real steps_off(Fixed result, Real exact, Real relative = 0) {
  const Real bounded = std::clamp(exact, real(Fixed::min()), real(Fixed::max()));
  const Real error = std::abs(real(result) - bounded) - relative * std::abs(bounded);
  return std::isnan(error) ? HUGE_VALL : error * Fixed::raw_one;
}

inline Fixed any_fixed(Random& random) {
  return Fixed::from_raw(random.any_magnitude());
}

/// The worst of many trials, each given a seeded Random.
template <typename Trial>
Real worst_of(Trial trial) {
  Random random(1);
  Real worst = 0;
  for (int i = 0; i < 20'000; ++i) {
    worst = std::max(worst, trial(random));
  }
  return worst;
}

}  // namespace tactus::test
