#pragma once

#include <map>

#include "import/bedrock/geometry/pictures.hpp"
#include "import/mods/assembly.hpp"
#include "import/mods/materials/render_controllers.hpp"
#include "import/mods/materials/textures.hpp"

namespace tactus::detail::bedrock {

/// Adds one render pass's materials to a model, as its faces ask for them.
class PassMaterials {
 public:
  /// `texture` may be null.
  PassMaterials(Assembly& assembly, const RenderPass& pass, const Texture* texture);

  /// The index of the material for a face that shows the texture from `low` to `high`. `name` is
  /// the game's. Where that is empty or unknown, alpha is transparency, as in Blockbench.
  std::size_t find(const std::string& name, const source::Vector2& low,
                   const source::Vector2& high);

 private:
  std::optional<GameMaterial> look_up(const std::string& name);

  Assembly& assembly_;
  const RenderPass& pass_;
  const Texture* texture_;
  TranslucentTexels translucent_;
  std::map<std::string, std::optional<GameMaterial>> known_;

  /// By name, and by whether they blend.
  std::map<std::pair<std::string, bool>, std::size_t> added_;
};

}  // namespace tactus::detail::bedrock
