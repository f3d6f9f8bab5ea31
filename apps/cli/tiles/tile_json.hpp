#pragma once

#include <nlohmann/json.hpp>

#include "tactus/flipbook/tile_set.hpp"

namespace tactus::apps {

/// The "tiles" of "tactus info --json".
inline nlohmann::ordered_json tiles_to_json(const TileSet& set) {
  using Ordered = nlohmann::ordered_json;
  Ordered tiles = Ordered::array();
  for (const Tile& tile : set.tiles()) {
    const Flipbook& flipbook = tile.flipbook;
    Ordered frame_ms = Ordered::array();
    for (std::uint32_t frame = 0; frame < flipbook.frame_count(); ++frame) {
      frame_ms.push_back(flipbook.frame_ms(frame));
    }
    const TileArray& array = set.arrays()[tile.array];
    Ordered& entry = tiles.emplace_back();
    entry["name"] = tile.name;
    entry["frames"] = flipbook.frame_count();
    entry["frame_ms"] = flipbook.is_even() ? frame_ms.front() : frame_ms;
    entry["loop_ms"] = flipbook.loop_ms();
    entry["interpolate"] = flipbook.options().mixing != FrameMixing::none;
    entry["loops"] = flipbook.options().loops;
    entry["phase_ms"] = flipbook.options().phase_ms;
    entry["width"] = array.size_of(TileMap::color).width;
    entry["height"] = array.size_of(TileMap::color).height;
    entry["path"] = to_string(tile.look.path());
    entry["array"] = tile.array;
    entry["base_layer"] = tile.base_layer;
  }
  return tiles;
}

}  // namespace tactus::apps
