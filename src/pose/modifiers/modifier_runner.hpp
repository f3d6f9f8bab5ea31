#pragma once

#include <vector>

#include "playback/modifiers/pose_inputs.hpp"
#include "pose/modifiers/pose_editor.hpp"

namespace tactus::detail {

/// Applies a library's modifiers to a local pose.
class ModifierRunner {
 public:
  /// For poses of the whole rig.
  explicit ModifierRunner(const RigData& rig);

  /// For a pruned one: each joint's slot there, and which of the modifiers it needs.
  ModifierRunner(const RigData& whole, std::vector<std::uint32_t> slots,
                 std::vector<bool> is_needed)
      : pose_(whole, std::move(slots)), is_needed_(std::move(is_needed)) {}

  void run(const LibraryData& library, const PoseInputs& inputs, std::int32_t* values);

 private:
  // Each returns the weight that its turns still need.
  q28::Number apply(const OverrideData& data, q28::Number weight);
  q28::Number apply(const HideData& data, q28::Number weight);
  q28::Number apply(const LookAtData& data, q28::Number weight);
  q28::Number apply(const TwoBoneData& data, q28::Number weight);
  q28::Number apply(const FeetData& data, q28::Number weight);
  q28::Number apply(const ChainData& data, q28::Number weight);
  q28::Number apply(const GodotTwoBoneData& data, q28::Number weight);
  q28::Number apply(const GodotChainData& data, q28::Number weight);

  q28::Vector point(std::uint32_t input, Joint seen_from) {
    return pose_.stored_point(inputs_->vector(input), seen_from);
  }

  PoseEditor pose_;

  /// Empty if all are.
  std::vector<bool> is_needed_;
  const PoseInputs* inputs_ = nullptr;
};

}  // namespace tactus::detail
