#pragma once

#include "tactus/math/fixed.hpp"
#include "tactus/math/vector.hpp"

// Stated errors are per component, against exact arithmetic on the same inputs.
namespace tactus {

struct Quat {
  Fixed x;
  Fixed y;
  Fixed z;
  Fixed w = 1;

  /// A turn of `angle` radians about an axis of any length, within 0.51 steps.
  /// A zero axis gives the identity.
  static Quat from_axis_angle(const Vec3& axis, Fixed angle);

  friend constexpr bool operator==(const Quat&, const Quat&) = default;
};

/// The inverse of a unit quaternion.
constexpr Quat conjugate(const Quat& q) {
  return {-q.x, -q.y, -q.z, q.w};
}

/// The rotation `b` followed by `a`, within half a step.
Quat operator*(const Quat& a, const Quat& b);

/// Within half a step.
Fixed dot(const Quat& a, const Quat& b);

/// Within 0.51 steps. Zero gives the identity.
Quat normalize(const Quat& q);

/// Turns `v` by the normalised `q`, within 0.51 steps plus one part in 10^12 of its length.
Vec3 rotate(const Quat& q, const Vec3& v);

/// Moves at constant speed along the shorter arc between the normalised inputs, within 0.51 steps.
/// `t` is clamped to 0 to 1.
Quat slerp(const Quat& from, const Quat& to, Fixed t);

}  // namespace tactus
