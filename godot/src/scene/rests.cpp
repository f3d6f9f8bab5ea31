#include "scene/rests.hpp"

#include <algorithm>

#include "tactus/source/geometry.hpp"
#include "values/vectors.hpp"

namespace tactus::godot {

BakedRests::BakedRests(const Rig& rig) {
  std::vector<RealTransform> joints(rig.joint_count());
  LocalPose(rig).to_real(joints);
  for (const RealTransform& joint : joints) {
    source::Transform rest;
    std::ranges::copy(joint.translation, rest.translation.begin());
    std::ranges::copy(joint.rotation, rest.rotation.begin());
    std::ranges::copy(joint.scale, rest.scale.begin());
    rests_.push_back(source::to_matrix(rest));
    size_ = std::max(size_, source::length(rest.translation));
  }
}

bool BakedRests::is_near(std::size_t joint, const gd::Transform3D& rest) const {
  constexpr double tolerance = 1e-4;

  // As matrices, since a mirrored one splits into a rotation and a scale in more than one way.
  const source::Matrix& baked = rests_[joint];
  const source::Matrix given = source::to_matrix(to_source(rest));
  const auto gap = [&](std::size_t column) {
    return source::distance(source::column(baked, column), source::column(given, column));
  };
  return std::max({gap(0), gap(1), gap(2)}) <= tolerance * source::largest_scale(baked) &&
         gap(3) <= tolerance * size_;
}

std::vector<JointFit> find_other_rests(const Rig& rig, std::span<const JointTarget> targets,
                                       const gd::Dictionary& motion_scales) {
  const BakedRests baked(rig);
  std::vector<JointFit> fits;
  for (std::size_t joint = 0; joint < targets.size(); ++joint) {
    if (targets[joint].bone < 0) {
      continue;
    }
    const gd::Skeleton3D skeleton(targets[joint].object);
    const gd::Transform3D rest = skeleton.get_bone_rest(targets[joint].bone);

    // As floats, which is what the engine keeps.
    const gd::Variant known = motion_scales.get(std::string(skeleton_of(rig, joint)));
    const auto was = static_cast<double>(static_cast<float>(known.as<double>()));
    const double ratio = was > 0 ? skeleton.get_motion_scale() / was : 1;
    if (ratio != 1 || !baked.is_near(joint, rest)) {
      fits.push_back({joint, to_source(rest), ratio});
    }
  }
  return fits;
}

}  // namespace tactus::godot
