#include "molang/arithmetic.hpp"

#include <algorithm>

#include "tactus/math/compiler.hpp"

namespace tactus::molang {
namespace {

constexpr int degrees_in_turn = 360;
constexpr int right_angle = degrees_in_turn / 4;
constexpr int precise_shift = Number::fraction_bits - Precise::fraction_bits;

constexpr Precise acute_sine(int degrees) {
  const Precise angle = Precise::from_raw(Wide{detail::precise_pi.raw()} * degrees / 180);
  Precise term = angle;
  Precise sum;
  for (int power = 1; term != 0; power += 2) {
    sum = sum + term;
    term = -(term * angle * angle) / ((power + 1) * (power + 2));
  }
  return degrees == right_angle ? 1 : sum;
}

/// For each whole degree of a turn and a half, which leaves room to look ahead for cosines.
constexpr auto sines = detail::series<degrees_in_turn + 2 * right_angle>([](int degrees) {
  const int past_zero = degrees % (2 * right_angle);
  const Precise size = acute_sine(std::min(past_zero, 2 * right_angle - past_zero));
  return degrees % degrees_in_turn < 2 * right_angle ? size : -size;
});

/// The table takes the whole degrees, and a short series what is left.
Number sine_ahead(Number angle, std::size_t lead) {
  constexpr std::uint64_t radians_in_degree = static_cast<std::uint64_t>(pi.raw() / 180);
  constexpr auto one_over = [](std::uint64_t divisor) { return ~std::uint64_t{0} / divisor; };
  const std::uint64_t rest = multiply_high(angle.fraction(), radians_in_degree);
  const std::uint64_t square = multiply_high(rest, rest);
  const std::uint64_t cube = multiply_high(square, rest);
  const auto rest_sine = static_cast<std::int64_t>(
      rest - multiply_high(cube, one_over(6) - multiply_high(square, one_over(120))));
  const auto rest_versine = static_cast<std::int64_t>(
      multiply_high(square, one_over(2) - multiply_high(square, one_over(24))));

  // A whole number of turns makes every angle positive.
  constexpr std::int64_t turns = std::int64_t{degrees_in_turn} << 40;
  const auto degrees =
      static_cast<std::size_t>(static_cast<std::uint64_t>(angle.whole() + turns) % degrees_in_turn);
  const Wide whole_sine = sines[degrees + lead].raw();
  const Wide whole_cosine = sines[degrees + lead + right_angle].raw();
  const Wide change = whole_cosine * rest_sine - whole_sine * rest_versine;
  return Number::from_raw((whole_sine << precise_shift) + (change >> Precise::fraction_bits));
}

/// How far to shift a raw value right, for it to fit in some bits.
int excess_bits(Wide raw, int bits) {
  return std::max(detail::bit_width(detail::wide_abs(raw)) - bits, 0);
}

Number power_of_two(Number exponent) {
  constexpr std::int64_t out_of_range = 48;
  const auto whole =
      static_cast<int>(std::clamp<std::int64_t>(exponent.whole(), -99, out_of_range));
  const Precise rest = Precise::from_raw(exponent.fraction() >> precise_shift);
  const Wide mantissa = from_precise(detail::power_of_two(rest)).raw();
  return Number::from_raw(whole >= 0 ? mantissa << whole : mantissa >> -whole);
}

/// The value must be above zero.
Number binary_logarithm(Number value) {
  const int dropped = excess_bits(value.raw(), 64);
  return from_precise(detail::binary_logarithm(value.raw() >> dropped)) +
         (dropped - Number::fraction_bits);
}

/// Exact where the result can be.
Number whole_power(Number base, std::int64_t exponent) {
  Number square = exponent < 0 ? 1 / base : base;
  Number product = 1;
  for (std::int64_t left = std::abs(exponent); left != 0; left /= 2) {
    product = left % 2 != 0 ? product * square : product;
    square = square * square;
  }
  return product;
}

}  // namespace

Number operator/(Number a, Number b) {
  constexpr Wide least_divisor = Wide{1} << (Number::fraction_bits - 23);
  const Wide dividend = detail::wide_abs(a.raw());
  const Wide divisor = detail::wide_abs(b.raw());
  if (divisor < least_divisor) {
    return 0;
  }
  if (b.fraction() == 0) {
    return Number::from_raw(a.raw() / b.whole());
  }
  const Wide whole = dividend / divisor;
  const int dropped = excess_bits(divisor, 63);
  const Wide left = (dividend - whole * divisor) >> dropped;
  const Wide quotient = (std::min(whole, Wide{1} << 48) << Number::fraction_bits) +
                        (left << Number::fraction_bits) / (divisor >> dropped);
  return Number::from_raw((a.whole() < 0) != (b.whole() < 0) ? -quotient : quotient);
}

Number operator%(Number a, Number b) {
  if (!is_true(b)) {
    return 0;
  }
  const Number remainder = Number::from_raw(a.raw() % b.raw());
  return is_equal(magnitude(remainder), magnitude(b)) ? 0 : remainder;
}

Number sine(Number angle) {
  return sine_ahead(angle, 0);
}

Number cosine(Number angle) {
  return sine_ahead(angle, right_angle);
}

Number arctangent(Number y, Number x) {
  const int dropped = std::max(excess_bits(y.raw(), 62), excess_bits(x.raw(), 62));
  const auto narrow = [&](Number value) {
    return is_true(value) ? static_cast<std::int64_t>(value.raw() >> dropped) : 0;
  };
  return from_precise(detail::angle_of(narrow(y), narrow(x))) * 180 / pi;
}

Number square_root(Number value) {
  if (value.whole() < 0) {
    return 0;
  }
  const int half_shift = std::min((124 - detail::bit_width(value.raw())) / 2, 32);
  return Number::from_raw(detail::nearest_root(value.raw() << 2 * half_shift) << (32 - half_shift));
}

Number exponential(Number exponent) {
  return power_of_two(exponent * from_precise(detail::log2_e));
}

Number logarithm(Number value) {
  return value.raw() > 0 ? binary_logarithm(value) * from_precise(detail::ln_2) : 0;
}

Number power(Number base, Number exponent) {
  if (const std::int64_t whole = round_down(exponent); is_equal(exponent, whole)) {
    return whole_power(base, whole);
  }
  return base.raw() > 0 ? power_of_two(exponent * binary_logarithm(base)) : 0;
}

}  // namespace tactus::molang
