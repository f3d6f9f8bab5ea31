#pragma once

#include <span>
#include <vector>

#include "scene/joint_targets.hpp"

namespace tactus::godot {

/// Notices when the skeletons of some joints are given other rests or motion scales.
class SkeletonWatch {
 public:
  void watch(std::span<const JointTarget> targets, const gd::Callable& on_new_rests);

  /// There is no signal for it. Each change counts once.
  bool has_new_motion_scale();

 private:
  struct Skeleton {
    gd::ObjectId id{};
    std::uint64_t motion_scale_bits = 0;
  };

  std::vector<Skeleton> skeletons_;
};

}  // namespace tactus::godot
