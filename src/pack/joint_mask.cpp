#include "tactus/pack/joint_mask.hpp"

#include <algorithm>

#include "pack/rig_data.hpp"

namespace tactus {
namespace {

std::int32_t clamped_raw(Fixed weight) {
  return static_cast<std::int32_t>(std::clamp<Fixed>(weight, 0, 1).raw());
}

}  // namespace

JointMask::JointMask(Rig rig, Fixed weight)
    : rig_(std::move(rig)), values_(rig_.data().layout.lanes(), clamped_raw(weight)) {}

Fixed JointMask::weight(std::size_t joint) const {
  return Fixed::from_raw(values_[joint]);
}

void JointMask::set(std::size_t joint, Fixed weight) {
  values_[joint] = clamped_raw(weight);
  update_morphs();
}

void JointMask::set_branch(std::size_t joint, Fixed weight) {
  std::vector<bool> in_branch(rig_.joint_count());
  for (std::size_t other = joint; other < in_branch.size(); ++other) {
    const std::optional<std::size_t> parent = rig_.parent(other);
    if (other == joint || (parent && in_branch[*parent])) {
      in_branch[other] = true;
      values_[other] = clamped_raw(weight);
    }
  }
  update_morphs();
}

void JointMask::update_morphs() {
  for (std::size_t morph = 0; morph < rig_.morph_count(); ++morph) {
    values_[rig_.data().layout.morph_lane(morph)] = values_[rig_.morph_joint(morph)];
  }
}

}  // namespace tactus
