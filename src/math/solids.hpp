#pragma once

#include <array>
#include <cstdint>

#include "math/components.hpp"
#include "tactus/math/shapes.hpp"

// Shapes as the queries work on them. Lengths have eight more fraction bits than Fixed, and stay
// below 2^58, so that any sum of three products fits 128 bits.
namespace tactus::detail {

using Length = std::int64_t;
using Point = std::array<Length, 3>;

/// Of unit length, or zero.
using Direction = std::array<Precise, 3>;

inline constexpr int finer_length_bits = 8;

inline Point difference(const Point& a, const Point& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

inline Wide squared(const Point& p) {
  return wide_multiply(p[0], p[0]) + wide_multiply(p[1], p[1]) + wide_multiply(p[2], p[2]);
}

inline Length scaled(Length length, Precise factor) {
  return static_cast<Length>(
      round_shift(wide_multiply(length, factor.raw()), Precise::fraction_bits));
}

/// How far a point lies in a direction.
inline Length along(const Point& p, const Direction& d) {
  return scaled(p[0], d[0]) + scaled(p[1], d[1]) + scaled(p[2], d[2]);
}

inline Point moved(const Point& p, const Direction& d, Length distance) {
  return {p[0] + scaled(distance, d[0]), p[1] + scaled(distance, d[1]),
          p[2] + scaled(distance, d[2])};
}

inline Precise cosine_between(const Direction& a, const Direction& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

inline Direction cross_product(const Direction& a, const Direction& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// The part of a direction that is square to an axis. It is no longer of unit length.
inline Direction across(const Direction& d, const Direction& axis) {
  const Precise climb = cosine_between(d, axis);
  return {d[0] - climb * axis[0], d[1] - climb * axis[1], d[2] - climb * axis[2]};
}

/// From a moving point to the nearest point of something.
struct Gap {
  Wide squared = 0;
  bool widens = false;
};

/// A capsule, or a sphere if it has no length.
struct SweptSphere {
  Point start{};
  Direction axis{};
  Length length = 0;
  Length radius = 0;

  /// To its axis.
  [[nodiscard]] Gap gap_from(const Point& p, const Direction& heading) const;
};

struct Block {
  Point center{};
  std::array<Direction, 3> axes{};
  Point half_size{};

  [[nodiscard]] Gap gap_from(const Point& p, const Direction& heading) const;
};

using Solid = std::variant<SweptSphere, Block>;

Point to_point(const Vec3& v);
Direction to_direction(const Vec3& v);
Solid to_solid(const Shape& shape);

inline Direction direction_of(const Point& p) {
  return to_direction({Fixed::from_raw(p[0]), Fixed::from_raw(p[1]), Fixed::from_raw(p[2])});
}

/// For a unit direction that has been worked out once.
std::optional<Fixed> raycast(const Ray& ray, const Direction& direction, const Solid& solid);
bool overlaps(const Solid& a, const Solid& b);

}  // namespace tactus::detail
