#pragma once

#include <cstdint>
#include <vector>

#include "math/components.hpp"
#include "pack/rig_data.hpp"
#include "pose/euler/euler_keys.hpp"

// A Bedrock rig's pose while clips are being added to it, before it has any quaternion.
namespace tactus::detail {

/// It starts at rest.
struct EulerJoint {
  /// By channel: what has been added to the rotation and to the position, and the scale.
  std::array<Axes, euler_channels> channels{Axes(), Axes(), Axes{1, 1, 1}};

  /// How much of its parent's rotation it does not inherit, from 0 to 1.
  Fixed detachment;

  /// A bit for each channel that a clip has animated.
  std::uint8_t animated = 0;
};

using EulerPose = std::vector<EulerJoint>;

/// A joint's x, y and z axes in the model's space.
using ModelAxes = std::array<std::array<molang::Number, 3>, 3>;

/// By joint. It keeps its room from one pose to the next.
struct EulerScratch {
  std::vector<UnitQuat> turns;
  std::vector<ModelAxes> axes;
};

/// Adds a clip that is not a clip group. If it replaces, its channels first go back to rest.
void add_clip(const BedrockData& bedrock, const BedrockClip& clip, Fixed position, Fixed weight,
              bool replaces, Scope& scope, EulerPose& pose);

/// Adds `share` times the difference of `to` from `from`.
void add_difference(const EulerJoint& from, const EulerJoint& to, Fixed share, EulerJoint& joint);

/// Moves each angle by whole turns, to within half a turn of the other joint's.
void bring_near(const EulerJoint& other, EulerJoint& joint);

/// Writes a local pose for the kernel.
void convert_pose(const RigData& rig, const EulerPose& pose, EulerScratch& scratch,
                  std::int32_t* out);

}  // namespace tactus::detail
