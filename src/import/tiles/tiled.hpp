#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "import/tiles/reading.hpp"

namespace tactus::detail::tiles {

/// A Tiled tileset, from either of its spellings.
struct TiledSet {
  struct Frame {
    std::uint32_t tile = 0;
    std::uint32_t ms = 0;
  };

  struct Tile {
    /// In a collection. With no size, it is the whole picture.
    std::string picture;
    Rectangle cell;

    std::vector<Frame> animation;

    /// Why it could not be read.
    std::string fault;
  };

  /// Empty for a collection.
  std::string picture;
  PictureSize tile_size;
  std::uint32_t margin = 0;
  std::uint32_t spacing = 0;

  /// A color that counts as clear, such as "ff00ff".
  std::string clear_color;

  /// By id.
  std::map<std::uint32_t, Tile> tiles;
};

void add_tiled_set(Reading& reading, const TiledSet& set);

/// A map's tileset is either in the map, for read(), or in the file `source`. A bad one is an error
/// that spares the others.
void add_set_of_map(Reading& reading, const std::string& source, const std::function<void()>& read);

}  // namespace tactus::detail::tiles
