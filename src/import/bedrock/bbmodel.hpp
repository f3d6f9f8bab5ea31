#pragma once

#include <map>

#include "import/bedrock/clips.hpp"
#include "import/bedrock/geometry/geometry.hpp"

// Blockbench's own project files. The parts of the reader are in import/blockbench.
namespace tactus::detail::bedrock {

struct Project {
  /// Its `defaults` are the project's placeholders.
  BedrockGeometry geometry;
  std::vector<LooseClip> clips;

  /// As an exported file's "animation_controllers", naming clips in full.
  Json controllers;

  /// For each of the geometry's images that is not in the file, where the project says that it is:
  /// from the project's folder, or on its author's machine. The best guess is first.
  std::map<std::size_t, std::vector<std::string>> texture_paths;
};

/// The JSON of a compressed project, whose text begins with "<lz>".
std::string unpack_bbmodel(std::string_view text);

bool is_bbmodel(const Json& file);
Project read_bbmodel(const Json& file, Warnings& warnings);

}  // namespace tactus::detail::bedrock
