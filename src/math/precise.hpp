#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>

#include "tactus/math/fixed.hpp"

namespace tactus::detail {

/// A Q7.56 working number. Functions on Fixed compute with these and round once at the end.
/// There is no saturation: callers keep values below 128.
class Precise {
 public:
  static constexpr int fraction_bits = 56;
  static constexpr std::int64_t raw_one = std::int64_t{1} << fraction_bits;

  constexpr Precise() = default;
  constexpr Precise(int whole) : raw_(whole * raw_one) {}
  constexpr explicit Precise(Fixed value) : raw_(value.raw() << extra_bits) {}

  static constexpr Precise from_raw(Wide raw) {
    Precise value;
    value.raw_ = static_cast<std::int64_t>(raw);
    return value;
  }

  /// The numerator must be below 2^70.
  static constexpr Precise ratio(Wide numerator, Wide denominator) {
    return from_raw(wide_divide(numerator << fraction_bits, denominator));
  }

  [[nodiscard]] constexpr std::int64_t raw() const { return raw_; }

  [[nodiscard]] constexpr Fixed to_fixed() const {
    return Fixed::from_raw(saturate(round_shift(raw_, extra_bits)));
  }

  friend constexpr bool operator==(Precise, Precise) = default;
  friend constexpr std::strong_ordering operator<=>(Precise, Precise) = default;

  friend constexpr Precise operator-(Precise a) { return from_raw(-a.raw_); }
  friend constexpr Precise operator+(Precise a, Precise b) { return from_raw(a.raw_ + b.raw_); }
  friend constexpr Precise operator-(Precise a, Precise b) { return from_raw(a.raw_ - b.raw_); }
  friend constexpr Precise operator/(Precise a, Precise b) { return ratio(a.raw_, b.raw_); }
  friend constexpr Precise operator/(Precise a, int b) { return from_raw(a.raw_ / b); }

  friend constexpr Precise operator*(Precise a, Precise b) {
    return from_raw(wide_multiply(a.raw_, b.raw_) >> fraction_bits);
  }

 private:
  static constexpr int extra_bits = fraction_bits - Fixed::fraction_bits;

  std::int64_t raw_ = 0;
};

inline constexpr Precise precise_pi = Precise::from_raw(0x3243F6A8885A309);
inline constexpr Precise ln_2 = Precise::from_raw(0xB17217F7D1CF7A);
inline constexpr Precise log2_e = Precise::from_raw(0x171547652B82FE1);

/// The first coefficients of a power series: term(0), term(1) and so on.
template <std::size_t Count, typename Term>
constexpr std::array<Precise, Count> series(Term term) {
  std::array<Precise, Count> coefficients;
  for (std::size_t power = 0; power < Count; ++power) {
    coefficients[power] = term(static_cast<int>(power));
  }
  return coefficients;
}

template <std::size_t Count>
constexpr Precise polynomial(const std::array<Precise, Count>& coefficients, Precise x) {
  Precise sum;
  for (std::size_t power = Count; power-- > 0;) {
    sum = sum * x + coefficients[power];
  }
  return sum;
}

constexpr Wide factorial(int n) {
  Wide product = 1;
  for (int factor = 2; factor <= n; ++factor) {
    product *= factor;
  }
  return product;
}

/// The number of bits in a value that is not negative.
int bit_width(Wide value);

/// The nearest whole square root. Zero for a negative value.
Wide nearest_root(Wide value);

Precise sqrt(Precise value);

/// An angle where 2^64 is one turn, so that unsigned arithmetic wraps it exactly.
using Phase = std::uint64_t;
inline constexpr Phase quarter_turn = Phase{1} << 62;

/// The phase of an angle of `radians` / 2^fraction_bits, for 16 to 56 fraction bits.
Phase phase_of(std::int64_t radians, int fraction_bits);

Precise sine(Phase phase);

inline Precise sine(Precise radians) {
  return sine(phase_of(radians.raw(), Precise::fraction_bits));
}

/// The angle of a point whose coordinates share any one scale.
Precise angle_of(std::int64_t y, std::int64_t x);

/// 2^exponent, for exponents from -32 to 6.
Precise power_of_two(Precise exponent);

/// For a whole number from 1 to 2^69.
Precise binary_logarithm(Wide whole);

}  // namespace tactus::detail
