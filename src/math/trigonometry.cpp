#include "tactus/math/trigonometry.hpp"

#include <algorithm>

#include "math/precise.hpp"

namespace tactus {
namespace detail {
namespace {

constexpr int alternating(int k) {
  return k % 2 == 0 ? 1 : -1;
}

// Taylor series in x^2.
constexpr auto sine_series =
    series<8>([](int k) { return Precise::ratio(alternating(k), factorial(2 * k + 1)); });
constexpr auto cosine_series =
    series<9>([](int k) { return Precise::ratio(alternating(k), factorial(2 * k)); });
constexpr auto arctangent_series =
    series<13>([](int k) { return Precise::ratio(alternating(k), 2 * k + 1); });

/// For tangents from 0 to 1.
Precise arctangent(Precise tangent) {
  // The series converges slowly near 1, so measure large angles from 45 degrees.
  const bool large = tangent > Precise::ratio(5, 12);
  const Precise x = large ? (tangent - 1) / (tangent + 1) : tangent;
  const Precise angle = x * polynomial(arctangent_series, x * x);
  return large ? precise_pi / 4 + angle : angle;
}

}  // namespace

Phase phase_of(std::int64_t radians, int fraction_bits) {
  // 2^112 / (2 pi), in two words.
  constexpr std::uint64_t turns_high = 0x28BE60DB9391;
  constexpr std::uint64_t turns_low = 0x054A7F09D5F47D4D;
  const Wide turns = wide_multiply(radians, turns_high) + (wide_multiply(radians, turns_low) >> 64);
  return static_cast<Phase>(turns >> (fraction_bits - Fixed::fraction_bits));
}

Precise sine(Phase phase) {
  const Phase nearest_quadrant = (phase + quarter_turn / 2) / quarter_turn;
  const auto remainder = static_cast<std::int64_t>(phase - nearest_quadrant * quarter_turn);
  const Precise x = Precise::from_raw(wide_multiply(remainder, precise_pi.raw()) >> 63);
  const Precise value = nearest_quadrant % 2 == 0 ? x * polynomial(sine_series, x * x)
                                                  : polynomial(cosine_series, x * x);
  return nearest_quadrant < 2 ? value : -value;
}

Precise angle_of(std::int64_t y, std::int64_t x) {
  if (x == 0 && y == 0) {
    return {};
  }
  const Wide rise = wide_abs(y);
  const Wide run = wide_abs(x);
  const Precise acute = rise <= run ? arctangent(Precise::ratio(rise, run))
                                    : precise_pi / 2 - arctangent(Precise::ratio(run, rise));
  const Precise angle = x < 0 ? precise_pi - acute : acute;
  return y < 0 ? -angle : angle;
}

}  // namespace detail

namespace {

using detail::Precise;

detail::Phase phase_of(Fixed angle) {
  return detail::phase_of(angle.raw(), Fixed::fraction_bits);
}

Precise arcsine(Fixed value) {
  const Precise sine(std::clamp<Fixed>(value, -1, 1));
  return detail::angle_of(sine.raw(), detail::sqrt(1 - sine * sine).raw());
}

}  // namespace

Fixed sin(Fixed angle) {
  return detail::sine(phase_of(angle)).to_fixed();
}

Fixed cos(Fixed angle) {
  return detail::sine(phase_of(angle) + detail::quarter_turn).to_fixed();
}

Fixed tan(Fixed angle) {
  const detail::Phase phase = phase_of(angle);
  return Fixed::ratio(detail::sine(phase).raw(), detail::sine(phase + detail::quarter_turn).raw());
}

Fixed asin(Fixed sine) {
  return arcsine(sine).to_fixed();
}

Fixed acos(Fixed cosine) {
  return (detail::precise_pi / 2 - arcsine(cosine)).to_fixed();
}

Fixed atan(Fixed tangent) {
  return atan2(tangent, 1);
}

Fixed atan2(Fixed y, Fixed x) {
  return detail::angle_of(y.raw(), x.raw()).to_fixed();
}

}  // namespace tactus
