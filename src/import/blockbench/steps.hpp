#pragma once

#include "import/bedrock/clips.hpp"
#include "import/blockbench/outliner.hpp"
#include "import/json.hpp"
#include "import/warnings.hpp"

// The steps that read a project once it has its outline, in order.
namespace tactus::detail::bedrock {

/// As they are keyed, without their IK.
std::vector<LooseClip> read_project_clips(const Json& file, const ProjectFormat& format,
                                          const Outline& outline, const BedrockGeometry& geometry,
                                          Warnings& warnings);

/// The values that the editor gives to names: its "variable placeholders", and `time` if a clip or
/// a placeholder reads it.
std::vector<molang::Default> read_placeholders(const Json& file, std::span<const LooseClip> clips,
                                               Warnings& warnings);

/// All the Molang in a bone's keys.
std::vector<std::string_view> expressions_of(const source::Bone& bone);

/// Solves every chain in each clip that moves a handle, and puts the result in place of the chain's
/// rotation keys, as the editor's exports do.
void bake_ik(std::span<const IkHandle> handles, const BedrockGeometry& geometry,
             std::span<LooseClip> clips, Warnings& warnings);

/// A project's animation controllers as the editor would export them, but naming clips in full.
Json export_controllers(const Json& file, Warnings& warnings);

}  // namespace tactus::detail::bedrock
