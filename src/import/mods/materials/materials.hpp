#pragma once

#include <optional>
#include <string>

#include "import/mods/file_index.hpp"
#include "import/warnings.hpp"

namespace tactus::detail::bedrock {

/// What one of the game's materials does with a texture's alpha, and with the backs of faces.
struct GameMaterial {
  /// Clear texels are holes.
  bool cuts_out = false;
  bool blends = false;

  /// Alpha says where a dye applies.
  bool is_dye_mask = false;

  /// The less alpha a texel has, the more it glows.
  bool is_glow_mask = false;
  bool is_double_sided = false;

  /// It draws a render controller's later textures over the first.
  bool has_layers = false;

  /// It brightens what is behind it.
  bool adds = false;

  /// With less alpha than this, a texel counts as clear.
  float cutoff = 0.5F;
};

/// A material of the pack's own .material files, or one of the game's. Nothing if it is unknown.
std::optional<GameMaterial> find_material(const FileIndex& index, const std::string& name,
                                          const SourceFile& near);

}  // namespace tactus::detail::bedrock
