#include "math/q28.hpp"

namespace tactus::detail::q28 {
namespace {

/// Given from the highest power down.
template <std::size_t Count>
Number polynomial_at(const std::array<Number, Count>& coefficients, Number x) {
  Number sum = 0;
  for (const Number coefficient : coefficients) {
    sum = times(sum, x) + coefficient;
  }
  return sum;
}

// Taylor series in x^2. Each is within 10^-7 where it is used.
constexpr std::array arctangent_terms{one / 13, -one / 11, one / 9, -one / 7,
                                      one / 5,  -one / 3,  one};
constexpr std::array sine_terms{one / 362'880, -one / 5040, one / 120, -one / 6, one};
constexpr std::array cosine_terms{one / 40'320, -one / 720, one / 24, -one / 2, one};

/// Of a point on or below the diagonal.
Number low_angle_of(Number rise, Number run) {
  // The series converges slowly near 1, so large angles are measured from 45 degrees.
  const bool is_large = 12 * rise > 5 * run;
  const Number x = is_large ? ratio(rise - run, rise + run) : ratio(rise, run);
  return times(x, polynomial_at(arctangent_terms, times(x, x))) + (is_large ? half_turn / 4 : 0);
}

}  // namespace

Number angle_of(Number y, Number x) {
  const Number rise = std::abs(y);
  const Number run = std::abs(x);
  const Number low = low_angle_of(std::min(rise, run), std::max(rise, run));
  const Number acute = rise <= run ? low : half_turn / 2 - low;
  const Number angle = x < 0 ? half_turn - acute : acute;
  return y < 0 ? -angle : angle;
}

Vector perpendicular_to(const Vector& direction) {
  const bool is_x_least =
      std::abs(direction.x) <= std::min(std::abs(direction.y), std::abs(direction.z));
  return unit(cross(direction, is_x_least ? Vector{one, 0, 0} : Vector{0, one, 0}));
}

Rotation normalized(const Quat& q) {
  const auto bounded = [](Fixed value) {
    constexpr Number largest = Number{1} << 30;
    return std::clamp(value.raw(), -largest, largest);
  };
  return normalized(Rotation{{bounded(q.x), bounded(q.y), bounded(q.z)}, bounded(q.w)});
}

Rotation about(const Vector& axis, Number angle) {
  // The series are for a quarter of the angle, which is then doubled.
  const Number x = angle / 4;
  const Number sine = times(x, polynomial_at(sine_terms, times(x, x)));
  const Number cosine = polynomial_at(cosine_terms, times(x, x));
  return {axis * narrow(2 * sine * cosine), narrow(cosine * cosine - sine * sine)};
}

Rotation roll(const Vector& axis, const Vector& from, const Vector& to) {
  const Number sine = dot(axis, cross(from, to));
  const Number cosine = dot(from, to);
  const Number size = root_of(sine * sine + cosine * cosine);
  // Both are the half angle's sine and cosine times something. Each vanishes at one end.
  const Vector half = unit(cosine >= 0 ? Vector{sine, size + cosine} : Vector{size - cosine, sine});
  return size != 0 ? Rotation{axis * half.x, half.y} : Rotation();
}

Number angle_of(const Rotation& q) {
  return 2 * angle_of(polar(q.v).length, std::abs(q.w));
}

Rotation slerp(const Rotation& from, const Rotation& to, Number share) {
  const Rotation turn = inverse(from) * to;
  const Polar axis = polar(turn.w < 0 ? -turn.v : turn.v);
  return from * about(axis.direction, times(2 * angle_of(axis.length, std::abs(turn.w)), share));
}

Vector clamp_to_cone(const Vector& direction, const Vector& center, Number angle) {
  const Polar axis = polar(cross(center, direction));
  if (angle_of(axis.length, dot(center, direction)) <= angle) {
    return direction;
  }
  const bool is_opposite = axis.length < one >> 16;
  return rotate(about(is_opposite ? perpendicular_to(center) : axis.direction, angle), center);
}

}  // namespace tactus::detail::q28
