#pragma once

#include <vector>

#include "scene/joint_targets.hpp"
#include "tactus/bake/retarget.hpp"
#include "tactus/pose/local_pose.hpp"

namespace tactus::godot {

/// A rig's rest pose, to compare with a scene's.
class BakedRests {
 public:
  explicit BakedRests(const Rig& rig);

  /// Whether they differ by no more than rounding would explain.
  [[nodiscard]] bool is_near(std::size_t joint, const gd::Transform3D& rest) const;

 private:
  std::vector<source::Matrix> rests_;

  /// The farthest that any joint is from its parent.
  double size_ = 0;
};

/// The bones whose rest or motion scale is not what was baked. `motion_scales` has those of the
/// bake, by skeleton_of().
std::vector<JointFit> find_other_rests(const Rig& rig, std::span<const JointTarget> targets,
                                       const gd::Dictionary& motion_scales);

}  // namespace tactus::godot
