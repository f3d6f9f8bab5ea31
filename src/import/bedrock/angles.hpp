#pragma once

#include "tactus/source/geometry.hpp"

// Euler angles as the editor has them: in degrees, about x, then y, then z.
namespace tactus::detail::bedrock {

using source::Vector;

inline Vector plus(const Vector& a, const Vector& b) {
  return source::weighted_sum(1, a, 1, b);
}

inline Vector minus(const Vector& a, const Vector& b) {
  return source::weighted_sum(1, a, -1, b);
}

/// Of unit length, or zero if the vector is.
inline Vector direction_of(const Vector& vector) {
  return source::length(vector) > 0 ? source::normalized(vector) : Vector();
}

// Between the editor and Bedrock's JSON, either way.

inline Vector mirror_point(const Vector& point) {
  return {-point[0], point[1], point[2]};
}

inline Vector mirror_angles(const Vector& angles) {
  return {-angles[0], -angles[1], angles[2]};
}

double cos_degrees(double angle);
double sin_degrees(double angle);

source::Rotation rotation_of(const Vector& angles);

/// The angle about y is within a right angle of zero.
Vector angles_of(const source::Rotation& rotation);

source::Matrix shift_by(const Vector& offset);

/// Scales, and then turns.
source::Matrix turn_about(const Vector& pivot, const Vector& angles,
                          const Vector& scale = {1, 1, 1});

}  // namespace tactus::detail::bedrock
