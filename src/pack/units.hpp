#pragma once

#include <algorithm>
#include <cstdint>

#include "pack/rig_data.hpp"
#include "tactus/math/fixed.hpp"

// Between the kernel's values and Fixed. `bits` is the number of fraction bits that a stored value
// has in source units, which depends on the rig and the joint, and may be negative.
namespace tactus::detail {

/// value * 2^exponent, rounded and saturated.
inline std::int64_t scale_by_power_of_two(std::int64_t value, int exponent) {
  if (exponent < 0) {
    return saturate(round_shift(value, std::min(-exponent, 126)));
  }
  return saturate(Wide{value} << std::min(exponent, 63));
}

inline Fixed stored_to_fixed(std::int32_t value, int bits) {
  return Fixed::from_raw(scale_by_power_of_two(value, Fixed::fraction_bits - bits));
}

/// Just short of the limit, where a scale times a rotation would wrap.
inline constexpr std::int64_t largest_stored_value = value_limit - value_limit / 64;

inline std::int32_t fixed_to_stored(Fixed value, int bits) {
  const std::int64_t stored = scale_by_power_of_two(value.raw(), bits - Fixed::fraction_bits);
  return static_cast<std::int32_t>(std::clamp(stored, -largest_stored_value, largest_stored_value));
}

}  // namespace tactus::detail
