#pragma once

#include <array>
#include <vector>

#include "tactus/flipbook/tile_set.hpp"

namespace tactus {

/// What a shader needs to turn a base layer into the frame's layer, as a texture of four floats a
/// texel. docs/tile-shaders.md gives its layout.
struct LayerTable {
  PictureSize size;
  std::vector<std::array<float, 4>> texels;
};

/// The arrays of a tile that spans several all have the same table.
LayerTable layer_table(const TileSet& set, const TileArray& array, bool animate_liquids = false);

}  // namespace tactus
