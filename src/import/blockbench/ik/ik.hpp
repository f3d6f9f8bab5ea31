#pragma once

#include "import/blockbench/outliner.hpp"

namespace tactus::detail::bedrock {

/// Solves every chain in each clip that moves a handle, and puts the result in place of the chain's
/// rotation keys, as the editor's exports do.
void bake_ik(std::span<const IkHandle> handles, const BedrockGeometry& geometry,
             std::span<LooseClip> clips, Warnings& warnings);

}  // namespace tactus::detail::bedrock
