#pragma once

#include <vector>

#include "pack/bytes.hpp"
#include "pack/name_index.hpp"
#include "tactus/flipbook/tile_set.hpp"

namespace tactus::detail {

/// Tiles as a pack stores them. Their places in the arrays are worked out on loading.
struct TileSetRecord {
  std::uint32_t layers_per_array = 0;
  std::vector<Picture> pictures;
  std::vector<Tile> tiles;
  std::vector<TileNode> nodes;
};

struct TileSetData : TileSetRecord {
  std::vector<TileArray> arrays;
  NameIndex tile_names;
  NameIndex node_names;

  /// By TileMap.
  std::array<Picture, tile_maps.size()> neutral;
};

Bytes encode_tiles(const TileSetRecord& record);

/// Checks every count, size and index.
Result<void> decode_tiles(ByteSpan bytes, TileSetRecord& record);

/// Makes the arrays, and gives each tile its place.
Result<void> place_tiles(TileSetData& data);

}  // namespace tactus::detail
