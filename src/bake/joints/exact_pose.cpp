#include "bake/joints/exact_pose.hpp"

#include "tactus/source/geometry.hpp"

namespace tactus::detail {

ExactPose rest_pose_of(const source::Model& model) {
  ExactPose pose;
  for (const source::Joint& joint : model.joints) {
    pose.local.push_back(joint.rest);
    pose.local.back().rotation = source::normalized(joint.rest.rotation);
  }
  for (const source::Morph& morph : model.morphs) {
    pose.morphs.push_back(morph.rest);
  }
  update_model(pose, model);
  return pose;
}

void update_model(ExactPose& pose, const source::Model& model) {
  pose.model.resize(pose.local.size());
  for (std::size_t joint = 0; joint < pose.local.size(); ++joint) {
    const source::Matrix local = source::to_matrix(pose.local[joint]);
    const std::optional<std::size_t> parent = model.joints[joint].parent;
    pose.model[joint] = parent ? source::multiply(pose.model[*parent], local) : local;
  }
}

void interpolate(const ExactPose& from, const ExactPose& to, double fraction,
                 const source::Model& model, ExactPose& out) {
  const double remaining = 1 - fraction;
  out.local.resize(from.local.size());
  for (std::size_t joint = 0; joint < from.local.size(); ++joint) {
    const source::Transform& a = from.local[joint];
    const source::Transform& b = to.local[joint];
    const double side = source::dot(a.rotation, b.rotation) < 0 ? -1 : 1;
    out.local[joint] = {source::weighted_sum(remaining, a.translation, fraction, b.translation),
                        source::weighted_sum(remaining, a.rotation, side * fraction, b.rotation),
                        source::weighted_sum(remaining, a.scale, fraction, b.scale)};
  }
  out.morphs.resize(from.morphs.size());
  for (std::size_t morph = 0; morph < from.morphs.size(); ++morph) {
    out.morphs[morph] = remaining * from.morphs[morph] + fraction * to.morphs[morph];
  }
  update_model(out, model);
}

}  // namespace tactus::detail
