#pragma once

#include "math/precise.hpp"
#include "tactus/math/compiler.hpp"
#include "tactus/molang/number.hpp"

// Arithmetic on Number. It saturates, and whatever has no answer is zero.
namespace tactus::molang {

using detail::multiply_high;
using detail::Precise;
using detail::Wide;

/// Molang's tests and roundings overlook an error this small, about 10^-10. So they answer as
/// decimals would: 0.1 + 0.2 == 0.3, and three sixtieths of a second times 20 has a floor of 1.
inline constexpr std::uint64_t leeway = std::uint64_t{1} << 31;

/// A sum that has yet to saturate. The common operations work on the two halves, since GCC passes
/// every 128-bit integer that is made from halves through memory.
struct Total {
  std::int64_t whole = 0;
  std::uint64_t fraction = 0;

  constexpr Total& add(std::int64_t more_whole, std::uint64_t more_fraction) {
    whole += more_whole + (detail::add_overflows(fraction, more_fraction, fraction) ? 1 : 0);
    return *this;
  }

  constexpr Total& add_product(std::int64_t a, std::uint64_t b) {
    const auto unsigned_a = static_cast<std::uint64_t>(a);
    const std::uint64_t high = multiply_high(unsigned_a, b) - (a < 0 ? b : 0);
    return add(static_cast<std::int64_t>(high), unsigned_a * b);
  }

  [[nodiscard]] constexpr Number saturated() const { return Number::from_parts(whole, fraction); }
};

constexpr Total difference(Number a, Number b) {
  return {a.whole() - b.whole() - (a.fraction() < b.fraction() ? 1 : 0),
          a.fraction() - b.fraction()};
}

constexpr Number operator+(Number a, Number b) {
  return Total{a.whole(), a.fraction()}.add(b.whole(), b.fraction()).saturated();
}

constexpr Number operator-(Number a, Number b) {
  return difference(a, b).saturated();
}

constexpr Number operator-(Number a) {
  return Number() - a;
}

constexpr Number operator*(Number a, Number b) {
  // Beyond this, the other terms cannot bring it back into range.
  constexpr std::int64_t far_out = std::int64_t{1} << 62;
  std::int64_t wholes = 0;
  if (detail::multiply_overflows(a.whole(), b.whole(), wholes) || wholes > far_out ||
      wholes < -far_out) [[unlikely]] {
    return (a.whole() < 0) != (b.whole() < 0) ? Fixed::min() : Fixed::max();
  }
  return Total{wholes, multiply_high(a.fraction(), b.fraction())}
      .add_product(a.whole(), b.fraction())
      .add_product(b.whole(), a.fraction())
      .saturated();
}

/// As in the game, a divisor below 2^-23 counts as zero.
Number operator/(Number a, Number b);

/// It has the sign of the dividend.
Number operator%(Number a, Number b);

constexpr bool is_less(Number a, Number b) {
  return difference(a, b).add(0, leeway).whole < 0;
}

constexpr bool is_equal(Number a, Number b) {
  return !is_less(a, b) && !is_less(b, a);
}

constexpr bool is_true(Number a) {
  const Total raised = Total{a.whole(), a.fraction()}.add(0, leeway);
  return raised.whole != 0 || raised.fraction > 2 * leeway;
}

constexpr Number lesser(Number a, Number b) {
  return difference(b, a).whole < 0 ? b : a;
}

constexpr Number greater(Number a, Number b) {
  return difference(a, b).whole < 0 ? b : a;
}

constexpr Number magnitude(Number a) {
  return a.whole() < 0 ? -a : a;
}

constexpr std::int64_t round_down(Number a) {
  return Total{a.whole(), a.fraction()}.add(0, leeway).whole;
}

constexpr std::int64_t round_up(Number a) {
  return -round_down(-a);
}

constexpr Number ratio(std::int64_t numerator, std::int64_t denominator) {
  return Number::from_raw(
      detail::wide_divide(Wide{numerator} << Number::fraction_bits, denominator));
}

constexpr Number from_precise(Precise value) {
  return Number::from_raw(Wide{value.raw()} << (Number::fraction_bits - Precise::fraction_bits));
}

inline constexpr Number pi = Number::from_raw((Wide{3} << 64) + 0x243F'6A88'85A3'08D3);

// Angles are in degrees. The sine and cosine are within 10^-13 for any angle, and the rest within
// about one part in 10^10.

Number sine(Number angle);
Number cosine(Number angle);
Number arctangent(Number y, Number x);
Number square_root(Number value);
Number exponential(Number exponent);
Number logarithm(Number value);
Number power(Number base, Number exponent);

}  // namespace tactus::molang
