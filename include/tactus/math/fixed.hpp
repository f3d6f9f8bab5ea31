#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "tactus/math/result.hpp"
#include "tactus/math/wide.hpp"

namespace tactus {

/// A count of simulation steps.
using Tick = std::int64_t;

/// A Q48.16 number: 1.0 is 65536, and one step is 1/65536.
///
/// Every operation is defined for every input. Results round to the nearest step, with ties away
/// from zero, and saturate at min() and max(). Dividing by zero gives max(), min() or zero,
/// following the sign of the dividend. Errors in this module are stated in steps.
class Fixed {
 public:
  static constexpr int fraction_bits = 16;
  static constexpr std::int64_t raw_one = std::int64_t{1} << fraction_bits;

  constexpr Fixed() = default;

  /// Whole numbers convert implicitly. Floats do not: see real.hpp.
  template <std::integral Integer>
  constexpr Fixed(Integer whole) : raw_(detail::saturating_multiply(whole, raw_one)) {}

  static constexpr Fixed from_raw(std::int64_t raw) {
    Fixed value;
    value.raw_ = raw;
    return value;
  }

  /// The nearest value to numerator / denominator.
  static constexpr Fixed ratio(std::int64_t numerator, std::int64_t denominator) {
    return from_raw(numerator) / from_raw(denominator);
  }

  /// The nearest value to a decimal such as "-12.5" or "1e-3", whatever the locale.
  static Result<Fixed> parse(std::string_view text);

  static constexpr Fixed min() { return from_raw(std::numeric_limits<std::int64_t>::min()); }
  static constexpr Fixed max() { return from_raw(std::numeric_limits<std::int64_t>::max()); }

  [[nodiscard]] constexpr std::int64_t raw() const { return raw_; }

  /// The shortest decimal that parse() turns back into this value.
  [[nodiscard]] std::string to_string() const;

  friend constexpr bool operator==(Fixed, Fixed) = default;
  friend constexpr std::strong_ordering operator<=>(Fixed, Fixed) = default;

  friend constexpr Fixed operator-(Fixed a) {
    return from_raw(detail::saturating_subtract(0, a.raw_));
  }

  friend constexpr Fixed operator+(Fixed a, Fixed b) {
    return from_raw(detail::saturating_add(a.raw_, b.raw_));
  }

  friend constexpr Fixed operator-(Fixed a, Fixed b) {
    return from_raw(detail::saturating_subtract(a.raw_, b.raw_));
  }

  friend constexpr Fixed operator*(Fixed a, Fixed b) {
    return from_raw(detail::multiply_and_shift(a.raw_, b.raw_, fraction_bits));
  }

  friend constexpr Fixed operator/(Fixed a, Fixed b) {
    if (b.raw_ != 0) {
      return saturated(detail::wide_divide(detail::wide_multiply(a.raw_, raw_one), b.raw_));
    }
    if (a.raw_ == 0) {
      return {};
    }
    return a.raw_ > 0 ? max() : min();
  }

  /// The exact remainder, with the sign of the dividend. It is zero for a divisor of zero.
  friend constexpr Fixed operator%(Fixed a, Fixed b) {
    // min() % -1 overflows in C++, though its remainder is zero.
    return b.raw_ == 0 || b.raw_ == -1 ? Fixed() : from_raw(a.raw_ % b.raw_);
  }

  constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
  constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }
  constexpr Fixed& operator*=(Fixed other) { return *this = *this * other; }
  constexpr Fixed& operator/=(Fixed other) { return *this = *this / other; }

 private:
  static constexpr Fixed saturated(detail::Wide raw) { return from_raw(detail::saturate(raw)); }

  std::int64_t raw_ = 0;
};

constexpr Fixed abs(Fixed value) {
  return value < 0 ? -value : value;
}

constexpr std::int64_t floor(Fixed value) {
  return value.raw() >> Fixed::fraction_bits;
}

constexpr std::int64_t ceil(Fixed value) {
  return floor(value) + (value.raw() % Fixed::raw_one != 0 ? 1 : 0);
}

/// The nearest whole number, with ties away from zero.
constexpr std::int64_t round(Fixed value) {
  return detail::saturate(detail::round_shift(value.raw(), Fixed::fraction_bits));
}

/// from + (to - from) * t, within half a step. Exact at t = 0 and t = 1.
constexpr Fixed lerp(Fixed from, Fixed to, Fixed t) {
  const detail::Wide distance = detail::Wide{to.raw()} - from.raw();
  const detail::Wide moved =
      detail::round_shift(detail::wide_multiply(distance, t.raw()), Fixed::fraction_bits);
  return Fixed::from_raw(detail::saturate(from.raw() + moved));
}

/// Within half a step. Zero for a negative value.
Fixed sqrt(Fixed value);

}  // namespace tactus
