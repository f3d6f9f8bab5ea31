#pragma once

#include "import/blockbench/outliner.hpp"

namespace tactus::detail::bedrock {

/// As they are keyed, without their IK.
std::vector<LooseClip> read_project_clips(const Json& file, const ProjectFormat& format,
                                          const Outline& outline, const BedrockGeometry& geometry,
                                          Warnings& warnings);

}  // namespace tactus::detail::bedrock
