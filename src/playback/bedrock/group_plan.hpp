#pragma once

#include "pack/bedrock_data.hpp"
#include "playback/blend/plan.hpp"

namespace tactus::detail {

/// Adds a clip or a group that no entity plays. Its machines show their first states.
/// A part's clip is then the pack's own index, as in any plan for Euler joints.
void add_bedrock_clip(const BedrockData& bedrock, std::uint32_t clip, Fixed position, Mixing mixing,
                      BlendPlan& plan);

}  // namespace tactus::detail
