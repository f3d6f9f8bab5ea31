#pragma once

#include "tactus/math/quaternion.hpp"
#include "tactus/math/vector.hpp"

namespace tactus {

/// A movement of a character, in the frame that it had before it moved.
struct Motion {
  Vec3 position;
  Quat rotation;

  /// To add to its scale.
  Vec3 scale;

  friend constexpr bool operator==(const Motion&, const Motion&) = default;
};

struct Motion2D {
  Vec2 position;

  /// In radians, from -pi to pi.
  Fixed angle;
  Vec2 scale;
};

/// The movement from one total to a later one.
Motion motion_between(const Motion& earlier, const Motion& later);

/// The part in the x-y plane, which is all of it for 2D clips.
Motion2D in_plane(const Motion& motion);

}  // namespace tactus
