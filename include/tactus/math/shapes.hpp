#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "tactus/math/quaternion.hpp"
#include "tactus/math/vector.hpp"

// Solid shapes, and queries that are right for any shape that is one step larger or smaller.
// Coordinates and sizes are clamped to 2^30 units, and a negative size counts as zero.
namespace tactus {

struct Sphere {
  Vec3 center;
  Fixed radius;
};

/// All within `radius` of the line from one point to the other.
struct Capsule {
  Vec3 from;
  Vec3 to;
  Fixed radius;
};

struct Box {
  Vec3 center;
  Vec3 half_size;
  Quat rotation;
};

using Shape = std::variant<Sphere, Capsule, Box>;

struct Ray {
  Vec3 origin;

  /// Of any length. With none, the ray is only its origin.
  Vec3 direction;
  Fixed length = Fixed::max();
};

/// The distance to where the ray first meets the shape, which is zero if it starts inside.
std::optional<Fixed> raycast(const Ray& ray, const Shape& shape);

/// Touching counts.
bool overlaps(const Shape& a, const Shape& b);

}  // namespace tactus
