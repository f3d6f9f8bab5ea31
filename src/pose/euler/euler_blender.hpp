#pragma once

#include <memory>
#include <span>

#include "playback/sample/sample_data.hpp"
#include "pose/euler/euler_pose.hpp"
#include "tactus/pose/layer.hpp"

namespace tactus::detail {

/// Does the work of Blender and StackBlender for a Bedrock rig. Expressions work on a copy of the
/// variables, so what one key assigns lasts for the rest of that pose and no longer.
class EulerBlender {
 public:
  /// It can only be used if the rig is a Bedrock one.
  explicit EulerBlender(const RigData& rig) : rig_(rig) {}

  void blend(std::span<const Layer> layers, std::int32_t* out);
  void blend(const SampleData& sample, std::int32_t* out);

 private:
  /// A pose that is free until this goes.
  class Spare;

  /// For a clip group.
  struct Playing {
    const BedrockClip& clip;
    Fixed position;
    std::span<const ChildPlayhead> children;
  };

  void begin(std::span<const molang::Cell> variables, Fixed now);
  void add_layer(const Layer& layer, EulerPose& pose);
  void add_stack(const EvaluatedLayer& stack, Fixed weight, EulerPose& pose);
  void fade_entries(const EvaluatedLayer& stack, EulerPose& pose);
  void add_entry(const EvaluatedLayer& stack, const EvaluatedEntry& showing, EulerPose& pose);
  void add_group(const Playing& group, Fixed weight, EulerPose& pose);
  void add_machine(std::uint32_t machine, Fixed position, Fixed weight, EulerPose& pose);

  const RigData& rig_;

  // Of the call in hand. There is no sample for layers.
  const SampleData* sample_ = nullptr;
  std::vector<molang::Cell> variables_;
  std::optional<Scope> scope_;

  std::vector<std::unique_ptr<EulerPose>> spares_;
  std::size_t spares_in_use_ = 0;
  EulerScratch scratch_;
  std::vector<Fixed> group_weights_;
};

}  // namespace tactus::detail
