#pragma once

#include "math/precise.hpp"
#include "tactus/molang/number.hpp"

// Arithmetic on Number. It saturates, and whatever has no answer is zero.
namespace tactus::molang {

using detail::Precise;
using detail::Wide;

/// Molang's tests and roundings overlook an error this small, about 10^-10. So they answer as
/// decimals would: 0.1 + 0.2 == 0.3, and three sixtieths of a second times 20 has a floor of 1.
inline constexpr Wide leeway = Wide{1} << 31;

/// The high half of a product.
constexpr std::uint64_t scale_down(std::uint64_t a, std::uint64_t b) {
  __extension__ using Product = unsigned __int128;
  return static_cast<std::uint64_t>(Product{a} * b >> Number::fraction_bits);
}

constexpr Number operator-(Number a) {
  return Number::from_raw(-a.raw());
}

constexpr Number operator+(Number a, Number b) {
  return Number::from_raw(a.raw() + b.raw());
}

constexpr Number operator-(Number a, Number b) {
  return Number::from_raw(a.raw() - b.raw());
}

constexpr Number operator*(Number a, Number b) {
  // Beyond this, the other terms cannot bring it back into range.
  constexpr std::int64_t far_out = std::int64_t{1} << 62;
  std::int64_t wholes = 0;
  if (__builtin_mul_overflow(a.whole(), b.whole(), &wholes) || wholes > far_out ||
      wholes < -far_out) [[unlikely]] {
    return (a.whole() < 0) != (b.whole() < 0) ? Fixed::min() : Fixed::max();
  }
  return Number::from_raw((Wide{wholes} << Number::fraction_bits) + Wide{a.whole()} * b.fraction() +
                          Wide{b.whole()} * a.fraction() + scale_down(a.fraction(), b.fraction()));
}

/// As in the game, a divisor below 2^-23 counts as zero.
Number operator/(Number a, Number b);

/// It has the sign of the dividend.
Number operator%(Number a, Number b);

constexpr bool is_less(Number a, Number b) {
  return b.raw() - a.raw() > leeway;
}

constexpr bool is_equal(Number a, Number b) {
  return !is_less(a, b) && !is_less(b, a);
}

constexpr bool is_true(Number a) {
  return !is_equal(a, 0);
}

constexpr Number lesser(Number a, Number b) {
  return b.raw() < a.raw() ? b : a;
}

constexpr Number greater(Number a, Number b) {
  return b.raw() > a.raw() ? b : a;
}

constexpr Number magnitude(Number a) {
  return a.whole() < 0 ? -a : a;
}

constexpr std::int64_t round_down(Number a) {
  return static_cast<std::int64_t>((a.raw() + leeway) >> Number::fraction_bits);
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
