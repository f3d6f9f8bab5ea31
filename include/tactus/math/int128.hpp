#pragma once

#include <bit>
#include <compare>
#include <concepts>
#include <cstdint>
#include <type_traits>

#include "tactus/math/compiler.hpp"

namespace tactus::detail {

/// A signed 128-bit integer, for compilers that have none. Not public API.
///
/// It gives what a built-in one would, and wraps where that would overflow. As there, a divisor
/// must not be zero, and a shift must be by 0 to 127 bits.
class Int128 {
 public:
  constexpr Int128() = default;

  template <std::integral Integer>
  constexpr Int128(Integer value) : low_(static_cast<std::uint64_t>(value)) {
    if constexpr (std::is_signed_v<Integer>) {
      high_ = static_cast<std::uint64_t>(static_cast<std::int64_t>(value) >> 63);
    }
  }

  /// Rounds towards zero. The value must be in range.
  constexpr explicit Int128(double value) {
    const double size = value < 0 ? -value : value;
    high_ = static_cast<std::uint64_t>(size * 0x1p-64);
    low_ = static_cast<std::uint64_t>(size - static_cast<double>(high_) * 0x1p64);
    *this = negated_if(value < 0);
  }

  /// The low bits.
  template <std::integral Integer>
  requires(!std::same_as<Integer, bool>) constexpr explicit operator Integer() const {
    return static_cast<Integer>(low_);
  }

  /// The nearest, with ties to even.
  constexpr explicit operator double() const {
    const Int128 size = negated_if(is_negative());
    double real = static_cast<double>(size.low_);
    if (size.high_ != 0) {
      // The top 64 bits round alike, provided that their last shows whether any were dropped.
      const int shift = std::countl_zero(size.high_);
      const Int128 scaled = size << shift;
      const std::uint64_t top = scaled.high_ | (scaled.low_ != 0 ? 1U : 0U);
      real = static_cast<double>(top) * 0x1p64 / static_cast<double>(std::uint64_t{1} << shift);
    }
    return is_negative() ? -real : real;
  }

  friend constexpr bool operator==(Int128, Int128) = default;

  friend constexpr std::strong_ordering operator<=>(Int128 a, Int128 b) {
    return a.high_ == b.high_ ? a.low_ <=> b.low_ : a.signed_high() <=> b.signed_high();
  }

  friend constexpr Int128 operator+(Int128 a, Int128 b) {
    const std::uint64_t low = a.low_ + b.low_;
    return {a.high_ + b.high_ + (low < a.low_ ? 1U : 0U), low};
  }

  friend constexpr Int128 operator-(Int128 a, Int128 b) {
    return {a.high_ - b.high_ - (a.low_ < b.low_ ? 1U : 0U), a.low_ - b.low_};
  }

  friend constexpr Int128 operator-(Int128 a) { return Int128() - a; }

  friend constexpr Int128 operator*(Int128 a, Int128 b) {
    return {multiply_high(a.low_, b.low_) + a.low_ * b.high_ + a.high_ * b.low_, a.low_ * b.low_};
  }

  friend constexpr Int128 operator/(Int128 a, Int128 b) {
    return divide_unsigned(a.negated_if(a.is_negative()), b.negated_if(b.is_negative()))
        .negated_if(a.is_negative() != b.is_negative());
  }

  friend constexpr Int128 operator%(Int128 a, Int128 b) { return a - a / b * b; }

  friend constexpr Int128 operator&(Int128 a, Int128 b) {
    return {a.high_ & b.high_, a.low_ & b.low_};
  }

  friend constexpr Int128 operator|(Int128 a, Int128 b) {
    return {a.high_ | b.high_, a.low_ | b.low_};
  }

  // The bits that cross between the halves move in two steps, since a shift by 64 is undefined.

  friend constexpr Int128 operator<<(Int128 a, int bits) {
    if (bits >= 64) {
      return {a.low_ << (bits - 64), 0};
    }
    return {a.high_ << bits | a.low_ >> 1 >> (63 - bits), a.low_ << bits};
  }

  friend constexpr Int128 operator>>(Int128 a, int bits) {
    if (bits >= 64) {
      return a.signed_high() >> (bits - 64);
    }
    return {static_cast<std::uint64_t>(a.signed_high() >> bits),
            a.low_ >> bits | a.high_ << 1 << (63 - bits)};
  }

  constexpr Int128& operator+=(Int128 other) { return *this = *this + other; }
  constexpr Int128& operator-=(Int128 other) { return *this = *this - other; }
  constexpr Int128& operator*=(Int128 other) { return *this = *this * other; }

 private:
  constexpr Int128(std::uint64_t high, std::uint64_t low) : low_(low), high_(high) {}

  [[nodiscard]] constexpr std::int64_t signed_high() const {
    return static_cast<std::int64_t>(high_);
  }

  [[nodiscard]] constexpr bool is_negative() const { return signed_high() < 0; }
  [[nodiscard]] constexpr Int128 negated_if(bool negate) const { return negate ? -*this : *this; }

  /// One step of long division in base 2^32, as in Knuth's Algorithm D. It brings `digit` down
  /// beside `rest`, which is below the divisor. The divisor's top bit must be set.
  static constexpr std::uint64_t divide_digit(std::uint64_t& rest, std::uint64_t digit,
                                              std::uint64_t divisor) {
    constexpr std::uint64_t base = std::uint64_t{1} << 32;
    const std::uint64_t top = divisor / base;
    std::uint64_t guess = rest / top;
    std::uint64_t spare = rest - guess * top;

    // The divisor's top digit alone gives a guess that is at most 2 too large.
    while (spare < base && guess * (divisor % base) > spare * base + digit) {
      --guess;
      spare += top;
    }
    rest = rest * base + digit - guess * divisor;
    return guess;
  }

  /// The dividend's high half must be below the divisor, so that the quotient fits.
  static constexpr std::uint64_t divide_by_half(Int128 dividend, std::uint64_t divisor) {
    if (dividend.high_ == 0) {
      return dividend.low_ / divisor;
    }
    const int shift = std::countl_zero(divisor);
    const Int128 scaled = dividend << shift;
    std::uint64_t rest = scaled.high_;
    const std::uint64_t upper = divide_digit(rest, scaled.low_ >> 32, divisor << shift);
    const std::uint64_t lower = divide_digit(rest, scaled.low_ & 0xFFFF'FFFF, divisor << shift);
    return upper << 32 | lower;
  }

  /// Reads both as unsigned. Neither may be above 2^127.
  static constexpr Int128 divide_unsigned(Int128 dividend, Int128 divisor) {
    if (divisor.high_ == 0) {
      const std::uint64_t high = dividend.high_ < divisor.low_ ? 0 : dividend.high_ / divisor.low_;
      const Int128 rest(dividend.high_ - high * divisor.low_, dividend.low_);
      return {high, divide_by_half(rest, divisor.low_)};
    }
    // The divisor's top 64 bits give the quotient, or 1 too much. Halving the dividend keeps its
    // high half below them.
    const int shift = std::countl_zero(divisor.high_);
    const Int128 halved(dividend.high_ >> 1, (dividend >> 1).low_);
    const std::uint64_t guess = divide_by_half(halved, (divisor << shift).high_) >> (63 - shift);
    return (dividend - divisor * guess).is_negative() ? guess - 1 : guess;
  }

  std::uint64_t low_ = 0;
  std::uint64_t high_ = 0;
};

}  // namespace tactus::detail
