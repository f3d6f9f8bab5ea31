#pragma once

#include <algorithm>

#include "tactus/source/geometry.hpp"

// The arithmetic that only Tactus's own importers and baker need.
namespace tactus::source {

static inline double largest_magnitude(const Vector& v) {
  return std::max({std::abs(v[0]), std::abs(v[1]), std::abs(v[2])});
}

/// The shorter way between two rotations of unit length.
Rotation slerp(const Rotation& from, const Rotation& to, double t);

/// These two leave out the translation, and their results may have any length.
Vector transform_direction(const Matrix& matrix, const Vector& direction);
Vector transform_normal(const Matrix& matrix, const Vector& normal);

/// The numbers of a transform that a joint channel drives.
std::span<double> channel_of(Transform& transform, Channel channel);

}  // namespace tactus::source
