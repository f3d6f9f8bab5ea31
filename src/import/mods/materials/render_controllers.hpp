#pragma once

#include <string>
#include <vector>

#include "import/mods/assembly.hpp"

namespace tactus::detail::bedrock {

/// What holds for the bones that a pattern such as "leg*" matches. A later rule wins.
struct BoneRule {
  std::string pattern;
  std::string value;
};

/// One drawing of a geometry.
struct RenderPass {
  std::string geometry;

  /// Paths in the pack. Most materials use only the first.
  std::vector<std::string> textures;

  /// The materials' names, and the Molang that says whether a bone is shown.
  std::vector<BoneRule> materials;
  std::vector<BoneRule> visibility;
  bool is_unlit = false;
};

/// The entity's name for a geometry, such as "default" or "baby". Empty if it does not use it.
std::string role_of_geometry(const Json& description, const std::string& geometry);

/// What the entity's render controllers draw while the game has set nothing: at least one pass. If
/// a geometry is chosen, it is the first pass's.
std::vector<RenderPass> read_render_passes(Assembly& assembly);

/// The value of the last rule that matches, or null.
const std::string* find_rule(const std::vector<BoneRule>& rules, const std::string& bone);

}  // namespace tactus::detail::bedrock
