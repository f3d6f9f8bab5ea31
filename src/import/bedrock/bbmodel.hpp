#pragma once

#include <map>

#include "import/bedrock/clips.hpp"
#include "import/bedrock/figure.hpp"

// Blockbench's own project files.
namespace tactus::detail::bedrock {

struct Project {
  Figure figure;
  std::vector<LooseClip> clips;
};

bool is_bbmodel(const Json& file);
Project read_bbmodel(const Json& file, Warnings& warnings);

/// `bones` has the name for each id. From version 5, keys have the editor's signs.
LooseClip read_bbmodel_clip(const Json& given, const std::map<std::string, std::string>& bones,
                            bool has_editor_signs);

}  // namespace tactus::detail::bedrock
