#pragma once

#include "import/blockbench/textures.hpp"

namespace tactus::detail::bedrock {

/// A null object that a chain of bones reaches for.
struct IkHandle {
  std::size_t bone = 0;

  /// From the root down, and without the target, which hangs from the last.
  std::vector<std::size_t> chain;
  std::size_t target = 0;
  bool keeps_target_rotation = false;
};

struct Outline {
  /// The geometry's bones, by the ids of groups, armature bones, locators and null objects.
  std::map<std::string, std::size_t> bones;
  std::vector<IkHandle> ik_handles;
};

/// Gives the geometry its bones, their shapes and their textures.
Outline read_outliner(const Json& file, const ProjectFormat& format, ProjectTextures& textures,
                      BedrockGeometry& geometry, Warnings& warnings);

}  // namespace tactus::detail::bedrock
