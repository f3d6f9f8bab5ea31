#pragma once

#include <optional>

#include "import/mods/materials/materials.hpp"
#include "tactus/flipbook/picture.hpp"
#include "tactus/source/model.hpp"

namespace tactus::detail::bedrock {

struct Texture {
  source::Image image;

  /// Empty if the file is damaged, or too large to look into.
  Picture picture;

  /// GeckoLib's "_glowmask" picture, whose painted texels glow.
  std::optional<source::Image> glow;
};

/// It warns of a damaged picture. The files that are read are added to `files`.
Texture load_texture(const FileIndex& index, const SourceFile& file,
                     std::vector<std::filesystem::path>& files, Warnings& warnings);

/// Adds a material that shows a texture as the game's does, and any images that it needs. `texture`
/// may be null.
std::size_t add_material(const Texture* texture, const GameMaterial& game, source::Model& model);

}  // namespace tactus::detail::bedrock
