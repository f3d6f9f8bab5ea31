#include "source/repeatable_math.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numbers>

#include "tactus/math/compiler.hpp"

#if FLT_EVAL_METHOD != 0 || defined(TACTUS_FAST_MATH)
#error "A bake needs IEEE arithmetic, with each result rounded to its own type."
#endif

namespace tactus::repeatable {
namespace {

using std::numbers::pi;

/// 1 / first!, 1 / (first + step)!, and so on.
template <std::size_t Count>
constexpr std::array<double, Count> inverse_factorials(int first, int step) {
  std::array<double, Count> terms{};
  double factorial = 1;
  int factor = 1;
  for (int order = first; double& term : terms) {
    for (; factor <= order; ++factor) {
      factorial *= factor;
    }
    term = 1 / factorial;
    order += step;
  }
  return terms;
}

constexpr auto sine_terms = inverse_factorials<9>(1, 2);
constexpr auto cosine_terms = inverse_factorials<9>(0, 2);
constexpr auto exponential_terms = inverse_factorials<14>(0, 1);

/// The series of both atan and atanh, which is enough up to 0.2.
constexpr std::array inverse_odd_numbers{1.0,      1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9, 1.0 / 11,
                                         1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21};

template <std::size_t Count>
double polynomial(const std::array<double, Count>& terms, double x) {
  double sum = 0;
  for (std::size_t power = Count; power-- > 0;) {
    sum = sum * x + terms[power];
  }
  return sum;
}

double sine_near_zero(double angle) {
  return angle * polynomial(sine_terms, -angle * angle);
}

/// The sine of the angle plus some quarter turns.
double shifted_sine(double angle, int shift) {
  if (!std::isfinite(angle)) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  constexpr double largest_angle = 0x1p20;
  const double reduced = std::abs(angle) > largest_angle ? std::fmod(angle, 2 * pi) : angle;

  // A quarter turn in two parts. The first has so few bits that its product is exact.
  constexpr double quarter_high = 0x1.921fb544p0;
  constexpr double quarter_low = 0x1.0b4611a626331p-34;
  const double quarters = std::round(reduced / (pi / 2));
  const double rest = reduced - quarters * quarter_high - quarters * quarter_low;

  const int quadrant = (static_cast<int>(quarters) + shift) & 3;
  const double size =
      quadrant % 2 == 0 ? sine_near_zero(rest) : polynomial(cosine_terms, -rest * rest);
  return quadrant < 2 ? size : -size;
}

/// For a tangent from 0 to 1.
double atan(double tangent) {
  double factor = 1;
  while (tangent > 0.2) {
    // That of half the angle.
    tangent /= 1 + std::sqrt(1 + tangent * tangent);
    factor *= 2;
  }
  return factor * tangent * polynomial(inverse_odd_numbers, -tangent * tangent);
}

double exp2(double exponent) {
  if (std::isnan(exponent)) {
    return exponent;
  }
  // Beyond this, the result is zero or infinite anyway.
  const double clamped = std::clamp(exponent, -1100.0, 1100.0);
  const double whole = std::round(clamped);
  return std::ldexp(polynomial(exponential_terms, (clamped - whole) * std::numbers::ln2),
                    static_cast<int>(whole));
}

}  // namespace

double sin(double angle) {
  return std::abs(angle) < pi / 4 ? sine_near_zero(angle) : shifted_sine(angle, 0);
}

double cos(double angle) {
  return shifted_sine(angle, 1);
}

double atan2(double y, double x) {
  const double rise = std::abs(y);
  const double run = std::abs(x);
  const double acute = rise > run ? pi / 2 - atan(run / rise) : atan(run == 0 ? 0 : rise / run);
  return std::copysign(std::signbit(x) ? pi - acute : acute, y);
}

double acos(double cosine) {
  const double x = std::clamp(cosine, -1.0, 1.0);
  return atan2(std::sqrt((1 - x) * (1 + x)), x);
}

double log2(double value) {
  int exponent = 0;
  double mantissa = std::frexp(value, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  const double ratio = (mantissa - 1) / (mantissa + 1);
  const double logarithm = 2 * ratio * polynomial(inverse_odd_numbers, ratio * ratio);
  return exponent + logarithm * std::numbers::log2e;
}

double pow(double base, double exponent) {
  return base == 0 ? 0 : exp2(exponent * log2(base));
}

}  // namespace tactus::repeatable
