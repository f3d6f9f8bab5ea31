#include <valarray>

#include <gtest/gtest.h>

#include "math/reference.hpp"
#include "tactus/math/quaternion.hpp"
#include "tactus/math/trigonometry.hpp"

namespace tactus::test {
namespace {

/// A quaternion as x, y, z, w. A vector has a w of zero.
using Reals = std::valarray<Real>;

Reals reals(const Quat& q) {
  return {real(q.x), real(q.y), real(q.z), real(q.w)};
}

Reals reals(const Vec3& v) {
  return {real(v.x), real(v.y), real(v.z), 0};
}

Reals reals(const Vec2& v) {
  return {real(v.x), real(v.y), 0, 0};
}

Real norm(const Reals& v) {
  return std::sqrt((v * v).sum());
}

Reals unit(const Reals& v) {
  return v / norm(v);
}

Reals hamilton(const Reals& a, const Reals& b) {
  return {a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
          a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
          a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3],
          a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]};
}

template <typename Value>
Real worst_component(const Value& result, const Reals& exact) {
  return Reals(std::abs(reals(result) - exact)).max() * Fixed::raw_one;
}

/// Small enough for long double to multiply exactly.
Fixed moderate(Random& random) {
  return any_fixed(random) % 16'000;
}

Vec3 moderate_vector(Random& random) {
  return {moderate(random), moderate(random), moderate(random)};
}

/// Not zero, and of any length.
Quat any_quaternion(Random& random) {
  return {any_fixed(random), any_fixed(random), any_fixed(random),
          Fixed::from_raw(random.any_magnitude() | 1)};
}

Quat any_rotation(Random& random) {
  const Vec3 axis = moderate_vector(random);
  return Quat::from_axis_angle(axis, moderate(random));
}

TEST(Vectors, ProductsAndLengthsAreWithinHalfAStep) {
  EXPECT_LE(
      worst_of([](Random& random) {
        const Vec3 a = moderate_vector(random);
        const Vec3 b = moderate_vector(random);
        Reals product = hamilton(reals(a), reals(b));
        const Real exact_dot = -std::exchange(product[3], 0);
        const Vec2 c{a.x, a.y};
        const Vec2 d{b.x, b.y};
        return std::max({steps_off(dot(a, b), exact_dot), worst_component(cross(a, b), product),
                         steps_off(length(a), norm(reals(a))),
                         steps_off(dot(c, d), (reals(c) * reals(d)).sum()),
                         steps_off(cross(c, d), product[2]), steps_off(length(c), norm(reals(c)))});
      }),
      0.5);
}

TEST(Vectors, OperatorsWorkByComponent) {
  const Vec3 a{1, 2, 3};
  const Vec2 b{1, 2};
  EXPECT_EQ(a + a * 2 - -a, (Vec3{4, 8, 12}));
  EXPECT_EQ(b + b * 2 - -b, (Vec2{4, 8}));
  EXPECT_EQ(lerp(a, a * 5, Fixed::ratio(1, 4)), a * 2);
  EXPECT_EQ(lerp(b, b * 5, Fixed::ratio(1, 4)), b * 2);
}

TEST(Vectors, HugeOnesSaturateOrCancel) {
  const Vec3 huge{Fixed::min(), Fixed::min(), Fixed::min()};
  EXPECT_EQ(dot(huge, huge), Fixed::max());
  EXPECT_EQ(dot(huge, -huge), Fixed::min());
  EXPECT_EQ(cross(huge, huge), Vec3{});
  EXPECT_EQ(length(huge), Fixed::max());
  EXPECT_EQ(length(Vec2{30'000'000'000'000, 40'000'000'000'000}), 50'000'000'000'000);
}

TEST(Vectors, NormalizingIsAccurateAtAnyLength) {
  EXPECT_LE(worst_of([](Random& random) {
              const Quat q = any_quaternion(random);
              const Vec3 v{q.y, q.z, q.w};
              const Vec2 u{q.z, q.w};
              return std::max({worst_component(normalize(q), unit(reals(q))),
                               worst_component(normalize(v), unit(reals(v))),
                               worst_component(normalize(u), unit(reals(u)))});
            }),
            0.51);
  EXPECT_EQ(normalize(Vec2{}), Vec2{});
  EXPECT_EQ(normalize(Vec3{}), Vec3{});
  EXPECT_EQ(normalize(Quat{0, 0, 0, 0}), Quat{});
}

TEST(Quaternions, TurnByTheRightHandRule) {
  const Quat about_z = Quat::from_axis_angle({0, 0, 5}, pi / 2);
  const Quat about_x = Quat::from_axis_angle({1, 0, 0}, pi / 2);
  EXPECT_LE(worst_component(rotate(about_z, {1, 0, 0}), {0, 1, 0, 0}), 2);
  EXPECT_LE(worst_component(rotate(about_x * about_z, {1, 0, 0}), {0, 0, 1, 0}), 2);
  EXPECT_LE(worst_component(about_z * conjugate(about_z), {0, 0, 0, 1}), 2);
  EXPECT_EQ(Quat::from_axis_angle({}, 1), Quat{});
}

TEST(Quaternions, AxisAngleIsAccurate) {
  EXPECT_LE(worst_of([](Random& random) {
              const Quat numbers = any_quaternion(random);
              const Vec3 axis{numbers.y, numbers.z, numbers.w};
              Reals exact = unit(reals(axis)) * std::sin(real(numbers.x) / 2);
              exact[3] = std::cos(real(numbers.x) / 2);
              return worst_component(Quat::from_axis_angle(axis, numbers.x), exact);
            }),
            0.51);
}

TEST(Quaternions, ProductsAreWithinHalfAStep) {
  EXPECT_LE(worst_of([](Random& random) {
              const Quat a = any_rotation(random);
              const Quat b = any_rotation(random);
              return std::max(worst_component(a * b, hamilton(reals(a), reals(b))),
                              steps_off(dot(a, b), (reals(a) * reals(b)).sum()));
            }),
            0.5);
}

TEST(Quaternions, RotatingIsAccurate) {
  EXPECT_LE(worst_of([](Random& random) {
              const Quat q = any_quaternion(random);
              const Vec3 v{any_fixed(random) / 2, any_fixed(random) / 2, any_fixed(random) / 2};
              const Reals turn = unit(reals(q));
              Reals exact = hamilton(hamilton(turn, reals(v)), turn * Reals{-1, -1, -1, 1});
              exact[3] = 0;
              return worst_component(rotate(q, v), exact) - 1e-12L * norm(exact) * Fixed::raw_one;
            }),
            0.51);
}

TEST(Quaternions, SlerpIsAccurateFromTinyAnglesToHalfTurns) {
  EXPECT_LE(worst_of([](Random& random) {
              const Quat from = any_rotation(random);
              const Quat to = from * any_rotation(random);
              const Fixed t = Fixed::from_raw(static_cast<int>(random.below(65537)));
              const Reals a = unit(reals(from));
              const Reals b = unit(reals(to)) * ((a * reals(to)).sum() < 0 ? -1.0L : 1.0L);
              const Real angle = std::max(2 * std::asin(norm(a - b) / 2), 1e-12L);
              const Reals exact =
                  a * std::sin((1 - real(t)) * angle) + b * std::sin(real(t) * angle);
              return worst_component(slerp(from, to, t), unit(exact));
            }),
            0.51);
}

}  // namespace
}  // namespace tactus::test
