#pragma once

#include <cstdint>
#include <limits>

#include "tactus/math/compiler.hpp"

#ifndef TACTUS_NATIVE_INT128
#include "tactus/math/int128.hpp"
#endif

// 128-bit intermediates. Not public API.
namespace tactus::detail {

#ifdef TACTUS_NATIVE_INT128
using Wide = NativeInt128;
#else
using Wide = Int128;
#endif

constexpr Wide wide_multiply(Wide a, Wide b) {
  return a * b;
}

constexpr Wide wide_abs(Wide value) {
  return value < 0 ? -value : value;
}

/// The nearest quotient, with ties away from zero. The divisor must not be zero.
constexpr Wide wide_divide(Wide dividend, Wide divisor) {
  const Wide magnitude = (wide_abs(dividend) + wide_abs(divisor) / 2) / wide_abs(divisor);
  return (dividend < 0) != (divisor < 0) ? -magnitude : magnitude;
}

/// The nearest integer to value / 2^bits, with ties away from zero. `bits` is 1 to 126.
constexpr Wide round_shift(Wide value, int bits) {
  const Wide half = Wide{1} << (bits - 1);
  return (value + half - (value < 0 ? 1 : 0)) >> bits;
}

constexpr std::int64_t limit_towards(bool negative) {
  using Limits = std::numeric_limits<std::int64_t>;
  return negative ? Limits::min() : Limits::max();
}

constexpr std::int64_t saturate(Wide value) {
  if (const auto narrow = static_cast<std::int64_t>(value); narrow == value) [[likely]] {
    return narrow;
  }
  return limit_towards(value < 0);
}

// These are several times quicker than saturating a wide sum.

constexpr std::int64_t saturating_add(std::int64_t a, std::int64_t b) {
  std::int64_t sum = 0;
  return add_overflows(a, b, sum) ? limit_towards(a < 0) : sum;
}

constexpr std::int64_t saturating_subtract(std::int64_t a, std::int64_t b) {
  std::int64_t difference = 0;
  return subtract_overflows(a, b, difference) ? limit_towards(a < 0) : difference;
}

/// The factor must be above zero.
template <typename Integer>
constexpr std::int64_t saturating_multiply(Integer value, std::int64_t factor) {
  std::int64_t product = 0;
  return multiply_overflows(+value, factor, product) ? limit_towards(Wide{value} < 0) : product;
}

/// a * b / 2^bits, rounded as round_shift() does. `bits` is 1 to 62.
constexpr std::int64_t multiply_and_shift(std::int64_t a, std::int64_t b, int bits) {
  std::int64_t product = 0;
  const std::int64_t half = std::int64_t{1} << (bits - 1);
  if (multiply_overflows(a, b, product) || add_overflows(product, half + (product >> 63), product))
      [[unlikely]] {
    return saturate(round_shift(wide_multiply(a, b), bits));
  }
  return product >> bits;
}

}  // namespace tactus::detail
