#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "math/components.hpp"
#include "pack/rig_data.hpp"
#include "tactus/math/shapes.hpp"

namespace tactus::detail {

/// A Placement whose rotation has been normalised.
struct WorldFrame {
  Vec3 position;
  UnitQuat rotation;
  Fixed scale;
  std::array<Vec3, 3> axes;

  /// False if the axes change nothing.
  bool is_stretched = false;
};

/// Takes a shape from a joint's space to the world's. `model` is laid out as a ModelPose is.
Shape carry_shape(const Shape& shape, const RigData& rig, const std::int32_t* model,
                  std::size_t joint, const WorldFrame& world);

}  // namespace tactus::detail
