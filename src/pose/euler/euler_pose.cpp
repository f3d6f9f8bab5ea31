#include "pose/euler/euler_pose.hpp"

#include "pack/units.hpp"
#include "pose/euler/unscaled_joints.hpp"

namespace tactus::detail {
namespace {

constexpr auto rotation_channel = static_cast<std::size_t>(EulerChannel::rotation);
constexpr auto position_channel = static_cast<std::size_t>(EulerChannel::position);
constexpr auto scale_channel = static_cast<std::size_t>(EulerChannel::scale);

/// Positions are in sixteenths of a block.
constexpr int pixel_bits = 4;

/// What `this` reads.
Axes so_far(const EulerJoint& joint, const EulerRest& rest, std::size_t channel) {
  Axes value = joint.channels[channel];
  for (std::size_t axis = 0; axis < value.size() && channel != scale_channel; ++axis) {
    value[axis] += channel == rotation_channel ? rest.angles[axis] : rest.position[axis];
  }
  return value;
}

void add_channel(const Axes& value, Fixed weight, bool is_scale, Axes& sum) {
  for (std::size_t axis = 0; axis < sum.size(); ++axis) {
    sum[axis] =
        is_scale ? sum[axis] * lerp(1, value[axis], weight) : sum[axis] + value[axis] * weight;
  }
}

/// Part of the way from no turn to the inverse of this one.
UnitQuat undo_part_of(const UnitQuat& turn, Fixed share) {
  const Precise part = turn[3] < 0 ? -Precise(share) : Precise(share);
  return renormalized(UnitQuat{-turn[0] * part, -turn[1] * part, -turn[2] * part,
                               1 - Precise(share) + turn[3] * part});
}

/// Changes the local rotations of the joints that are detached.
void detach(const RigData& rig, const EulerPose& pose, std::vector<UnitQuat>& turns) {
  // The rotations in model space go after the local ones.
  const std::size_t count = pose.size();
  turns.resize(2 * count);
  for (std::size_t joint = 0; joint < count; ++joint) {
    const std::int32_t parent = rig.joints[joint].parent;
    const UnitQuat inherited =
        parent == no_parent ? no_turn : turns[count + static_cast<std::size_t>(parent)];
    if (const Fixed share = std::clamp<Fixed>(pose[joint].detachment, 0, 1); share != 0) {
      turns[joint] = compose(undo_part_of(inherited, share), turns[joint]);
    }
    turns[count + joint] = compose(inherited, turns[joint]);
  }
}

void store_joint(const RigData& rig, std::size_t index, const EulerJoint& joint,
                 const UnitQuat& turn, std::int32_t* out) {
  for (std::size_t axis = 0; axis < turn.size(); ++axis) {
    out[joint_slot(index, rotation_row + axis)] = static_cast<std::int32_t>(
        round_shift(turn[axis].raw(), Precise::fraction_bits - rotation_bits));
  }
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (const Fixed offset = joint.channels[position_channel][axis]; offset != 0) {
      std::int32_t& stored = out[joint_slot(index, translation_row + axis)];
      const int bits = translation_bits_of(rig, index) - pixel_bits;
      const std::int64_t moved =
          std::int64_t{stored} + fixed_to_stored(axis == 0 ? -offset : offset, bits);
      stored =
          static_cast<std::int32_t>(std::clamp<std::int64_t>(moved, -value_limit, value_limit));
    }
    if (const Fixed scale = joint.channels[scale_channel][axis]; scale != 1) {
      out[joint_slot(index, scale_row + axis)] = fixed_to_stored(scale, scale_bits_of(rig, index));
    }
  }
}

}  // namespace

void add_clip(const BedrockData& bedrock, const BedrockClip& clip, Fixed position, Fixed weight,
              bool replaces, Scope& scope, EulerPose& pose) {
  scope.provide_ticks(Builtin::anim_time, position);
  weight *= scope.run_weight(clip.blend_weight);
  if (weight == 0) {
    return;
  }
  for (const EulerBone& bone : clip.bones) {
    EulerJoint& joint = pose[bone.joint];
    if (clip.overrides) {
      joint = {.animated = (1 << euler_channels) - 1};
    }
    if (bone.is_detached) {
      joint.detachment = 1;
      joint.animated |= 1 << rotation_channel;
    }
    for (std::size_t channel = 0; channel < euler_channels; ++channel) {
      if (bone.keys[channel].empty()) {
        continue;
      }
      if (replaces) {
        joint.channels[channel] = EulerJoint().channels[channel];
      }
      const EulerRest& rest = bedrock.rest[bone.joint];
      const Axes value = sample_keys(bone.keys[channel], position, clip.wraps,
                                     {so_far(joint, rest, channel), rest.angles}, scope);
      add_channel(value, weight, channel == scale_channel, joint.channels[channel]);
      joint.animated |= static_cast<std::uint8_t>(1U << channel);
    }
  }
}

void add_difference(const EulerJoint& from, const EulerJoint& to, Fixed share, EulerJoint& joint) {
  for (std::size_t channel = 0; channel < euler_channels; ++channel) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      joint.channels[channel][axis] +=
          (to.channels[channel][axis] - from.channels[channel][axis]) * share;
    }
  }
  joint.detachment += (to.detachment - from.detachment) * share;
  joint.animated |= to.animated;
}

void bring_near(const EulerJoint& other, EulerJoint& joint) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    Fixed& angle = joint.channels[rotation_channel][axis];
    angle -= Fixed(round((angle - other.channels[rotation_channel][axis]) / 360)) * 360;
  }
}

void convert_pose(const RigData& rig, const EulerPose& pose, EulerScratch& scratch,
                  std::int32_t* out) {
  std::vector<UnitQuat>& turns = scratch.turns;
  turns.clear();
  bool has_detached = false;
  for (std::size_t joint = 0; joint < pose.size(); ++joint) {
    turns.push_back(turn_of(so_far(pose[joint], rig.bedrock->rest[joint], rotation_channel)));
    has_detached |= pose[joint].detachment != 0;
  }
  if (has_detached) {
    detach(rig, pose, turns);
  }
  std::ranges::copy(rig.rest_pose, out);
  for (std::size_t joint = 0; joint < pose.size(); ++joint) {
    store_joint(rig, joint, pose[joint], turns[joint], out);
  }
  cancel_inherited_scale(rig, pose, scratch, out);
}

}  // namespace tactus::detail
