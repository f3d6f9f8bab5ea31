#pragma once

#include <cstdint>

#include "tactus/math/result.hpp"
#include "tactus/pack/pack.hpp"
#include "tactus/source/tiles.hpp"

namespace tactus {

struct TileBakeOptions {
  int tick_rate = 60;

  /// From 2 to 2048. Every graphics card allows 256.
  std::uint32_t layers_per_array = 256;
};

/// A pack with these tiles and no rig, for TileSet::from_pack. It touches no file.
Result<Pack> bake_tiles(const source::Tiles& tiles, const TileBakeOptions& options = {});

}  // namespace tactus
