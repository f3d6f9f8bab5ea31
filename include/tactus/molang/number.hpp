#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include "tactus/math/fixed.hpp"

namespace tactus::molang {

/// A Molang value: fixed point with the range of Fixed and 64 bits of fraction, so that a small
/// constant times a large time is still accurate. A string is a large whole number.
class Number {
 public:
  static constexpr int fraction_bits = 64;

  constexpr Number() = default;
  constexpr Number(Fixed value)
      : fraction_(static_cast<std::uint64_t>(value.raw()) << extra_bits), whole_(floor(value)) {}

  template <std::integral Integer>
  constexpr Number(Integer whole) : Number(Fixed(whole)) {}

  /// The nearest value to a decimal such as "-12.5" or "1e-3". It saturates.
  static Result<Number> parse(std::string_view text);

  /// What equals the Molang string with these contents. The empty string is zero.
  static Number of_text(std::string_view text);

  /// Exact down to 2^-64. It saturates, and turns NaN into zero.
  static Number from_real(double value);

  // These two saturate.

  static constexpr Number from_parts(std::int64_t whole, std::uint64_t fraction) {
    if (whole < -whole_limit || whole >= whole_limit) [[unlikely]] {
      return whole < 0 ? Fixed::min() : Fixed::max();
    }
    Number value;
    value.whole_ = whole;
    value.fraction_ = fraction;
    return value;
  }

  static constexpr Number from_raw(detail::Wide raw) {
    return from_parts(static_cast<std::int64_t>(raw >> fraction_bits),
                      static_cast<std::uint64_t>(raw));
  }

  [[nodiscard]] constexpr detail::Wide raw() const {
    return detail::Wide{whole_} << fraction_bits | fraction_;
  }

  /// The value is whole() + fraction() / 2^64.
  [[nodiscard]] constexpr std::int64_t whole() const { return whole_; }
  [[nodiscard]] constexpr std::uint64_t fraction() const { return fraction_; }

  [[nodiscard]] constexpr Fixed to_fixed() const {
    return Fixed::from_raw(detail::saturate(detail::round_shift(raw(), extra_bits)));
  }

  /// To nine decimals, without zeros at the end.
  [[nodiscard]] std::string to_string() const;

  /// Exact, unlike Molang's own `==`.
  friend constexpr bool operator==(Number, Number) = default;

 private:
  static constexpr int extra_bits = fraction_bits - Fixed::fraction_bits;
  static constexpr std::int64_t whole_limit = std::int64_t{1} << (63 - Fixed::fraction_bits);

  std::uint64_t fraction_ = 0;
  std::int64_t whole_ = 0;
};

}  // namespace tactus::molang
