#pragma once

#include <map>
#include <string>
#include <vector>

#include "import/tiles/cutting.hpp"

namespace tactus::detail::tiles {

/// A Tiled tileset, from XML or from JSON.
struct TiledSet {
  struct Image {
    /// A path, or a data URL. Empty for none.
    std::string source;

    /// When the tileset was saved, or 0.
    std::uint32_t width = 0;
  };

  struct Frame {
    std::uint32_t tile = 0;
    std::int64_t ms = 0;
  };

  struct Tile {
    /// In a collection. A side of 0 reaches the image's edge.
    Image image;
    Rectangle cell;

    std::vector<Frame> animation;

    /// Why it could not be read.
    std::string fault;
  };

  std::string name;

  /// Empty for a collection.
  Image image;
  PictureSize tile_size;
  std::uint32_t margin = 0;
  std::uint32_t spacing = 0;

  /// A color that counts as clear, such as "ff00ff".
  std::string clear_color;

  /// How a map draws the tiles.
  std::int64_t offset_x = 0;
  std::int64_t offset_y = 0;
  bool fills_grid = false;

  /// By id.
  std::map<std::uint32_t, Tile> tiles;

  /// A fault in either function costs only that tile.
  void read_tile(ReadContext& context, const std::function<std::uint32_t()>& read_id,
                 const std::function<void(Tile&)>& fill);
};

void add_tiled_set(ReadContext& context, TiledSet set);

void read_tiled_json_set(ReadContext& context, const Json& json);
void read_tiled_xml_set(ReadContext& context, const XmlElement& element);

}  // namespace tactus::detail::tiles
