#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "math/components.hpp"
#include "pack/rig_data.hpp"
#include "tactus/math/shapes.hpp"
#include "tactus/playback/placement.hpp"

namespace tactus::detail {

/// A Placement whose rotation has been normalised.
struct WorldFrame {
  explicit WorldFrame(const Placement& placement)
      : position(placement.position),
        rotation(unit_rotation(placement.rotation)),
        scale(placement.scale),
        axes(placement.axes),
        is_stretched(axes != Placement().axes) {}

  Vec3 position;
  UnitQuat rotation;
  Fixed scale;
  std::array<Vec3, 3> axes;

  /// False if the axes change nothing.
  bool is_stretched;
};

/// Takes a shape from a joint's space to the world's. `model` is laid out as a ModelPose is.
Shape carry_shape(const Shape& shape, const RigData& rig, const std::int32_t* model,
                  std::size_t joint, const WorldFrame& world);

/// The same for what is attached to the joint.
Placement carry_offset(const Offset& offset, const RigData& rig, const std::int32_t* model,
                       std::size_t joint, const WorldFrame& world);

/// Whether a joint has been scaled to nothing, and so is not drawn.
bool has_no_size(const std::int32_t* model, std::size_t joint);

}  // namespace tactus::detail
