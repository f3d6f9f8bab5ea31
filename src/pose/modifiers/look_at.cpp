#include "pose/modifiers/solvers.hpp"

namespace tactus::detail {
namespace {

struct LookAngles {
  q28::Number yaw = 0;
  q28::Number pitch = 0;
};

/// Past the soft limit, the angle follows a quadratic Bezier curve. That leaves at full speed, and
/// comes to rest on the hard limit when the target is straight behind.
q28::Number limited_angle(q28::Number angle, const std::array<LookAtData::Limit, 2>& limits) {
  const auto [soft, hard] = limits[angle < 0 ? 0 : 1];
  const q28::Number excess = std::abs(angle) - soft;
  if (excess <= 0) {
    return angle;
  }
  const q28::Number room = hard - soft;
  const q28::Number bend = q28::half_turn - hard - room;
  const q28::Number progress = q28::ratio(excess, room + q28::root_of(room * room + bend * excess));
  const q28::Number left = q28::one - std::min(progress, q28::one);
  const q28::Number size = hard - q28::times(room, q28::times(left, left));
  return angle < 0 ? -size : size;
}

/// The way to the target, in the space of the joint's parent.
q28::Vector line_of_sight(PoseEditor& pose, const LookAtData& look, const q28::Vector& target) {
  const Joint parent = pose.parent(look.joint);
  if (look.takes_direction) {
    return pose.vector_down(no_parent, parent, target);
  }
  if (look.origin) {
    const q28::Vector eye = pose.point_up(*look.origin, no_parent, look.origin_offset);
    return pose.vector_down(no_parent, parent, target - eye);
  }
  const JointTransform& base = look.from_rest ? pose.rest(look.joint) : pose.at(look.joint);
  return pose.point_down(no_parent, parent, target) - base.translation - look.origin_offset;
}

/// An axis of the joint's space, once the joint's own scale has mirrored it.
q28::Vector mirrored(const q28::Vector& axis, const q28::Vector& scale) {
  return {scale.x < 0 ? -axis.x : axis.x, scale.y < 0 ? -axis.y : axis.y,
          scale.z < 0 ? -axis.z : axis.z};
}

class LookAxes {
 public:
  LookAxes(const LookAtData& look, const q28::Vector& scale)
      : look_(look),
        forward_(mirrored(look.forward, scale)),
        up_(mirrored(look.up, scale)),
        left_(cross(up_, forward_)) {}

  /// From a base rotation, which is in the same space as the line.
  [[nodiscard]] LookAngles angles_to(const q28::Vector& line, const q28::Rotation& base) const {
    const q28::Vector own = rotate(inverse(base), shrunk(line, point_bits));
    const q28::Number ahead = dot(own, forward_);
    const q28::Number aside = dot(own, left_);
    const q28::Number level = q28::root_of(ahead * ahead + aside * aside);
    return {limited_angle(q28::angle_of(aside, ahead), look_.yaw_limits),
            limited_angle(q28::angle_of(dot(own, up_), level), look_.pitch_limits)};
  }

  [[nodiscard]] q28::Rotation turn(const LookAngles& angles, q28::Number share = q28::one) const {
    return about(up_, q28::times(angles.yaw, share)) *
           about(-left_, q28::times(angles.pitch, share));
  }

 private:
  const LookAtData& look_;
  q28::Vector forward_;
  q28::Vector up_;
  q28::Vector left_;
};

/// Turns the spine by its shares. Returns the base rotation that the joint then needs, for its
/// angles to be measured from the same place as before.
q28::Rotation turn_spine(PoseEditor& pose, const LookAtData& look, const LookAxes& axes,
                         const LookAngles& angles, const q28::Rotation& base) {
  const Joint parent = pose.parent(look.joint);
  const q28::Rotation model_base = pose.space_rotation(parent) * base;
  // What the links before have turned. Each undoes that first, so that no roll builds up.
  q28::Rotation so_far;
  for (const auto& [joint, share] : look.spine) {
    const q28::Rotation turn = model_base * axes.turn(angles, share) * inverse(model_base);
    pose.set_model_rotation(joint, turn * inverse(so_far) * pose.model_rotation(joint));
    so_far = turn;
  }
  return inverse(pose.space_rotation(parent)) * model_base;
}

}  // namespace

void look_at(PoseEditor& pose, const LookAtData& look, const q28::Vector& target) {
  const LookAxes axes(look, pose.at(look.joint).scale);
  q28::Rotation base = (look.from_rest ? pose.rest(look.joint) : pose.at(look.joint)).rotation;
  LookAngles angles = axes.angles_to(line_of_sight(pose, look, target), base);
  if (!look.spine.empty()) {
    // The spine moves the joint, which then has to look again.
    base = turn_spine(pose, look, axes, angles, base);
    angles = axes.angles_to(line_of_sight(pose, look, target), base);
  }
  pose.set_rotation(look.joint, base * axes.turn(angles));
}

}  // namespace tactus::detail
