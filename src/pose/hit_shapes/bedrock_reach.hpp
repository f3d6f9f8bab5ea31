#pragma once

#include "pack/bedrock_data.hpp"

namespace tactus::detail {

/// The farthest that a clip takes a joint from rest. It is vast if only posing can tell, as when
/// Molang gives a key or a weight.
struct MaxJointChange {
  /// In blocks.
  Fixed position;
  Fixed scale;
};

/// For each of the pack's clips.
std::vector<MaxJointChange> greatest_changes(const BedrockData& bedrock, std::size_t joint);

}  // namespace tactus::detail
