#pragma once

#include "math/solids.hpp"

namespace tactus::detail {

/// Each of its points goes in a straight line. Both ends are of one kind.
struct MovingShape {
  Shape from;
  Shape to;
};

struct Contact {
  /// From 0 to 1.
  Precise time;

  /// On the target, and out of it.
  Vec3 point;
  Vec3 normal;
};

/// Shapes touch once they are within four steps of each other.
std::optional<Contact> first_contact(const MovingShape& mover, const MovingShape& target);

/// For a point on its surface. Where it has no thickness, the normal is against the heading.
Vec3 normal_at(const Solid& solid, const Vec3& point, const Direction& heading);

Shape translated(const Shape& shape, const Vec3& by);

/// It is quick, and not the smallest.
Sphere sphere_around(const Shape& shape);

inline Fixed share_of(Fixed whole, Precise share) {
  return Fixed::from_raw(scaled(whole.raw(), share));
}

inline Vec3 times(const Direction& direction, Fixed length) {
  return {share_of(length, direction[0]), share_of(length, direction[1]),
          share_of(length, direction[2])};
}

/// No less than its length.
inline Fixed manhattan_length(const Vec3& v) {
  return abs(v.x) + abs(v.y) + abs(v.z);
}

}  // namespace tactus::detail
