#pragma once

#include <optional>

#include "playback/sample/sample_data.hpp"
#include "pose/euler/euler_blender.hpp"
#include "pose/joint_blender.hpp"

namespace tactus::detail {

/// The stages that drawing and hit shapes share, from a blend plan to model space, and their
/// scratch. A local pose that it returns lasts until the next.
class PoseStages {
 public:
  /// `rig` may be `whole` cut down, unless it is a Bedrock one.
  PoseStages(const RigData& rig, const RigData& whole, const Kernel& kernel)
      : rig_(rig),
        kernel_(kernel),
        joints_(rig, kernel),
        bases_(rig.layout.blocks * row_width * basis_slots) {
    if (whole.bedrock) {
      euler_joints_.emplace(whole);
    }
  }

  [[nodiscard]] BlendPlan& plan() { return plan_; }

  /// Runs the plan.
  const std::int32_t* local_pose() {
    return euler_joints_ ? euler_joints_->run(plan_) : joints_.run(plan_);
  }

  /// Resolves an entity first.
  const std::int32_t* local_pose(const LibraryData& library, const JointAssets& assets,
                                 const EntityState& state, Fixed time) {
    Resolver(library, assets, state, time, PlanTarget::joints, plan_).add_entity();
    return local_pose();
  }

  /// `upcoming` is fetched into the cache meanwhile.
  void to_model(const std::int32_t* local, std::int32_t* model, const std::int32_t* upcoming) {
    kernel_.to_model(rig_, local, {model, upcoming, bases_.data()});
  }

 private:
  const RigData& rig_;
  const Kernel& kernel_;
  JointBlender joints_;
  std::optional<EulerBlender> euler_joints_;
  AlignedVector<std::int32_t> bases_;
  BlendPlan plan_;
};

}  // namespace tactus::detail
