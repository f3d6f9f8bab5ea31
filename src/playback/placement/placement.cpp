#include "tactus/playback/placement.hpp"

namespace tactus {

Placement lerp(const Placement& from, const Placement& to, Fixed t) {
  Placement between{
      lerp(from.position, to.position, t),
      from.rotation == to.rotation ? from.rotation : slerp(from.rotation, to.rotation, t),
      lerp(from.scale, to.scale, t)};
  for (std::size_t axis = 0; axis < between.axes.size(); ++axis) {
    between.axes[axis] = lerp(from.axes[axis], to.axes[axis], t);
  }
  return between;
}

Vec3 to_model_space(const Placement& placement, const Vec3& point) {
  const Vec3 turned = rotate(conjugate(placement.rotation), point - placement.position);
  const auto& [x, y, z] = placement.axes;
  const Fixed volume = dot(x, cross(y, z));
  const auto along = [&](const Vec3& normal) {
    return dot(turned, normal) / volume / placement.scale;
  };
  return {along(cross(y, z)), along(cross(z, x)), along(cross(x, y))};
}

}  // namespace tactus
