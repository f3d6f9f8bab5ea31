#pragma once

#include "tactus/math/fixed.hpp"

namespace tactus {

/// Within 0.51 steps plus one part in 10^14. Saturates.
Fixed exp(Fixed exponent);
Fixed exp2(Fixed exponent);

/// Within 0.51 steps. Fixed::min() for zero or a negative value.
Fixed log(Fixed value);
Fixed log2(Fixed value);

/// Within 0.51 steps plus one part in 10^9. Saturates. pow(0, 0) is 1, and a negative base with a
/// fractional exponent gives zero.
Fixed pow(Fixed base, Fixed exponent);

}  // namespace tactus
