#pragma once

#include <optional>
#include <span>
#include <vector>

#include "playback/blend/plan.hpp"
#include "pose/euler/euler_pose.hpp"

namespace tactus::detail {

/// Runs a blend plan for a Bedrock rig, whose clips add Euler angles to the pose below them.
class EulerBlender {
 public:
  explicit EulerBlender(const RigData& rig) : rig_(rig), out_(rig.layout.slots()) {}

  /// The pose lasts until the next call.
  const std::int32_t* run(const BlendPlan& plan);

  // The plan's operations, but for ApplyWeight.
  void operator()(const BindVariables& bind);
  void operator()(const Push& push);
  void operator()(const SampleClip& sample);
  void operator()(const BlendClips& blend);
  void operator()(const Replace& replace);
  void operator()(const Mix& mix);
  void operator()(const Add& add);
  void operator()(const CrossFade& fade);

 private:
  struct StackLevel {
    EulerPose pose;

    /// The level that it started as.
    std::size_t start = 0;

    /// What each ApplyWeight around the current operation comes to, within this level.
    Fixed weight = 1;
  };

  void run(std::span<const BlendOp> ops);
  void join(const Weight& weight);

  const RigData& rig_;
  const BlendPlan* plan_ = nullptr;
  std::vector<StackLevel> levels_{1};
  std::size_t top_ = 0;

  /// A copy, so what one key assigns lasts for the rest of that pose and no longer.
  std::vector<molang::Cell> variables_;
  std::optional<Scope> scope_;

  EulerScratch scratch_;
  AlignedVector<std::int32_t> out_;
};

}  // namespace tactus::detail
