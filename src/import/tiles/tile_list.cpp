#include "import/tiles/tile_list.hpp"

#include <algorithm>

#include "import/tiles/file_names.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::tiles {
namespace {

/// Each is compared with all before it.
constexpr int max_namesakes = 4096;

std::uint64_t pixels_of_tile(const source::Tile& tile) {
  std::uint64_t pixels = 0;
  for (const source::TileFrame& frame : tile.frames) {
    pixels += counted_pixels(frame);
  }
  return pixels;
}

}  // namespace

TileList::TileList(ImportedTiles& into) : imported(into) {
  for (std::size_t index = 0; index < into.tiles.tiles.size(); ++index) {
    tile_numbers_.emplace(into.tiles.tiles[index].name, index);
    pixels_ += pixels_of_tile(into.tiles.tiles[index]);
  }
  for (const source::TileNode& node : into.tiles.nodes) {
    node_names_.insert(node.name);
  }
}

std::string TileList::add(source::Tile tile) {
  std::vector<source::Tile>& tiles = imported.tiles.tiles;
  const std::string wanted = tile.name;
  for (int copy = 2; tile_numbers_.contains(tile.name); ++copy) {
    const source::Tile& other = tiles[tile_numbers_.at(tile.name)];
    if (other.frames == tile.frames && other.playback == tile.playback) {
      return tile.name;
    }
    if (copy > max_namesakes) {
      refuse("more than ", max_namesakes, " tiles have that name");
    }
    tile.name = wanted + '#' + std::to_string(copy);
  }
  pixels_ += pixels_of_tile(tile);
  tile_numbers_.emplace(tile.name, tiles.size());
  return tiles.emplace_back(std::move(tile)).name;
}

void TileList::add_node(source::TileNode node) {
  if (node_names_.insert(node.name).second) {
    imported.tiles.nodes.push_back(std::move(node));
  }
}

bool TileList::is_new_tileset(const std::string& path) {
  return tilesets_.insert(path_from("", path)).second;
}

std::uint64_t counted_pixels(PictureSize size) {
  constexpr std::uint64_t least = 64;
  return size.area() == 0 ? 0 : std::max(size.area(), least);
}

std::uint64_t counted_pixels(const source::TileFrame& frame) {
  return counted_pixels(frame.color.size) + counted_pixels(frame.normal.size) +
         counted_pixels(frame.specular.size);
}

}  // namespace tactus::detail::tiles
