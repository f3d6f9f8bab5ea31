#pragma once

#include <optional>

#include "playback/blend/plan.hpp"
#include "pose/euler/euler_blender.hpp"
#include "pose/joint_blender.hpp"
#include "pose/modifiers/modifier_runner.hpp"

namespace tactus::detail {

/// The stages that drawing and hit shapes share, from a blend plan to model space, and their
/// scratch. A local pose that it returns lasts until the next.
class PoseStages {
 public:
  /// `rig` may be `whole` cut down, unless it is a Bedrock one.
  PoseStages(const RigData& rig, const RigData& whole, const Kernel& kernel,
             ModifierRunner modifiers)
      : rig_(rig),
        kernel_(kernel),
        joints_(rig, kernel),
        modifiers_(std::move(modifiers)),
        modified_(rig.layout.slots()),
        bases_(rig.layout.blocks * row_width * basis_slots) {
    if (whole.bedrock) {
      euler_joints_.emplace(whole);
    }
  }

  const std::int32_t* local_pose(const BlendPlan& plan, PoseUse use = PoseUse::exact) {
    return euler_joints_ ? euler_joints_->run(plan) : joints_.run(plan, use);
  }

  /// A copy of a local pose, for the caller to change.
  std::int32_t* edit(const std::int32_t* local) {
    if (local != modified_.data()) {
      kernel_.copy(rig_.layout, local, modified_.data());
    }
    return modified_.data();
  }

  const std::int32_t* modify(const std::int32_t* local, const LibraryData& library,
                             const EntityState& state, Fixed time, const NextInputs& next) {
    if (library.modifiers.size() == 0) {
      return local;
    }
    inputs_.read(library, state, time, next);
    modifiers_.run(library, inputs_, edit(local));
    return modified_.data();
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
  ModifierRunner modifiers_;
  PoseInputs inputs_;
  AlignedVector<std::int32_t> modified_;
  AlignedVector<std::int32_t> bases_;
};

}  // namespace tactus::detail
