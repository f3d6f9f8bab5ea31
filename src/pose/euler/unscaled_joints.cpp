#include "pose/euler/unscaled_joints.hpp"

#include <algorithm>

#include "pack/units.hpp"

namespace tactus::detail {
namespace {

using molang::Number;

const Axes& scale_of(const EulerJoint& joint) {
  return joint.channels[static_cast<std::size_t>(EulerChannel::scale)];
}

ModelAxes turned(const ModelAxes& parent, const UnitQuat& turn) {
  const auto local = axes_of(turn);
  ModelAxes axes{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (std::size_t part = 0; part < 3; ++part) {
      const Number share = molang::from_precise(local[axis][part]);
      for (std::size_t row = 0; row < 3; ++row) {
        axes[axis][row] = axes[axis][row] + parent[part][row] * share;
      }
    }
  }
  return axes;
}

Number length_of(const std::array<Number, 3>& axis) {
  return molang::square_root(axis[0] * axis[0] + axis[1] * axis[1] + axis[2] * axis[2]);
}

/// With twice the fraction bits of a Fixed, since the inverse of a large scale is small.
std::int32_t stored_scale(Number scale, int bits) {
  return fixed_to_stored((scale * Fixed::raw_one).to_fixed(), bits - Fixed::fraction_bits);
}

}  // namespace

void cancel_inherited_scale(const RigData& rig, const EulerPose& pose, EulerScratch& scratch,
                            std::int32_t* out) {
  const std::vector<std::uint32_t>& unscaled = rig.bedrock->unscaled_joints;
  const auto is_scaled = [](const EulerJoint& joint) { return scale_of(joint) != Axes{1, 1, 1}; };
  if (unscaled.empty()) {
    return;
  }
  // Before the test, so that the first pose with a scale does not allocate.
  scratch.axes.resize(unscaled.back() + std::size_t{1});
  if (std::ranges::none_of(pose, is_scaled)) {
    return;
  }
  constexpr ModelAxes identity{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  for (std::size_t joint = 0; joint < scratch.axes.size(); ++joint) {
    const std::int32_t parent = rig.joints[joint].parent;
    ModelAxes& axes = scratch.axes[joint];
    axes = turned(parent == no_parent ? identity : scratch.axes[static_cast<std::size_t>(parent)],
                  scratch.turns[joint]);
    const bool cancels = std::ranges::binary_search(unscaled, joint);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      Number scale = scale_of(pose[joint])[axis];
      if (cancels) {
        scale = scale / length_of(axes[axis]);
        out[joint_slot(joint, scale_row + axis)] = stored_scale(scale, scale_bits_of(rig, joint));
      }
      for (Number& part : axes[axis]) {
        part = part * scale;
      }
    }
  }
}

}  // namespace tactus::detail
