#include "tactus/math/exponential.hpp"

#include "math/precise.hpp"

namespace tactus {
namespace {

using detail::ln_2;
using detail::log2_e;
using detail::Precise;
using detail::Wide;

constexpr auto exp_series =
    detail::series<17>([](int k) { return Precise::ratio(1, detail::factorial(k)); });

// ln((1 + x) / (1 - x)) / x, in x^2.
constexpr auto log_series = detail::series<17>([](int k) { return Precise::ratio(2, 2 * k + 1); });

/// 2^exponent with `result_bits` fraction bits. The exponent has the fraction bits of a Precise,
/// but any size.
Wide raw_power_of_two(Wide exponent, int result_bits) {
  const Wide whole = exponent >> Precise::fraction_bits;
  if (whole >= 64) {
    return Wide{1} << 64;  // Enough to saturate with either sign.
  }
  if (whole <= -64) {
    return 0;
  }
  const Precise fraction = Precise::from_raw(exponent & (Precise::raw_one - 1));
  const Wide mantissa = detail::polynomial(exp_series, fraction * ln_2).raw();
  const int shift = static_cast<int>(whole) + result_bits - Precise::fraction_bits;
  return shift >= 0 ? mantissa << shift : detail::round_shift(mantissa, -shift);
}

/// The raw Fixed 2^(a * b), before saturation.
Wide power_of_product(Fixed a, Precise b) {
  const Wide exponent = detail::wide_multiply(a.raw(), b.raw()) >> Fixed::fraction_bits;
  return raw_power_of_two(exponent, Fixed::fraction_bits);
}

/// The binary logarithm of a positive raw Fixed.
Precise precise_log2(Wide raw) {
  return detail::binary_logarithm(raw) - Fixed::fraction_bits;
}

}  // namespace

Precise detail::binary_logarithm(Wide whole) {
  const int top_bit = bit_width(whole) - 1;
  const Wide power = Wide{1} << top_bit;
  const Precise x = Precise::ratio(whole - power, whole + power);
  const Precise log_of_mantissa = x * polynomial(log_series, x * x);
  return top_bit + log_of_mantissa * log2_e;
}

Precise detail::power_of_two(Precise exponent) {
  return Precise::from_raw(raw_power_of_two(exponent.raw(), Precise::fraction_bits));
}

Fixed exp(Fixed exponent) {
  return Fixed::from_raw(detail::saturate(power_of_product(exponent, log2_e)));
}

Fixed exp2(Fixed exponent) {
  return Fixed::from_raw(detail::saturate(power_of_product(exponent, 1)));
}

Fixed log(Fixed value) {
  return value > 0 ? (precise_log2(value.raw()) * ln_2).to_fixed() : Fixed::min();
}

Fixed log2(Fixed value) {
  return value > 0 ? precise_log2(value.raw()).to_fixed() : Fixed::min();
}

Fixed pow(Fixed base, Fixed exponent) {
  if (exponent == 0) {
    return 1;
  }
  if (base == 0) {
    return exponent > 0 ? Fixed() : Fixed::max();
  }
  if (base < 0 && exponent % 1 != 0) {
    return {};
  }
  const Wide magnitude = power_of_product(exponent, precise_log2(detail::wide_abs(base.raw())));
  const bool negative = base < 0 && exponent % 2 != 0;
  return Fixed::from_raw(detail::saturate(negative ? -magnitude : magnitude));
}

}  // namespace tactus
