#include "tactus/flipbook/tile_set.hpp"

#include <algorithm>

#include "flipbook/tile_set_data.hpp"
#include "math/text.hpp"
#include "pack/format/container.hpp"
#include "pack/pack_data.hpp"

namespace tactus {
namespace {

constexpr Rgba flat_and_open{128, 128, 255, 255};

/// Rough, with the 4% reflectance of most things that are not metal.
constexpr Rgba matte_and_unlit{0, 10, 0, 0};

Result<void> index_tile_names(detail::TileSetData& data) {
  for (const Tile& tile : data.tiles) {
    if (!data.tile_names.add(tile.name)) {
      return fail("two tiles are named " + quote(tile.name));
    }
  }
  for (const TileNode& node : data.nodes) {
    if (!data.node_names.add(node.name)) {
      return fail("two nodes are named " + quote(node.name));
    }
  }
  return {};
}

std::uint8_t mixed_byte(std::uint8_t from, std::uint8_t to, const ShownFrame& shown) {
  const std::uint64_t kept = shown.frame_ms - shown.mixed_ms;
  return static_cast<std::uint8_t>((from * kept + to * std::uint64_t{shown.mixed_ms}) /
                                   shown.frame_ms);
}

std::string count_of(std::size_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

}  // namespace

Result<TileSet> TileSet::from_pack(const Pack& pack) {
  const auto data = std::make_shared<detail::TileSetData>();
  data->neutral = {Picture(), Picture::filled({1, 1}, flat_and_open),
                   Picture::filled({1, 1}, matte_and_unlit)};
  if (const detail::Bytes* section = detail::find_kept_section(pack, detail::flipbook_section)) {
    const Result<void> read = detail::decode_tiles(*section, *data)
                                  .and_then([&] { return index_tile_names(*data); })
                                  .and_then([&] { return detail::place_tiles(*data); });
    if (!read) {
      return fail("the tile set is not valid", read.error());
    }
  }
  return TileSet(data);
}

bool TileSet::is_tile_pack(std::span<const std::byte> bytes) {
  const auto sections = detail::read_container(bytes);
  const auto has = [&](detail::SectionKind kind) {
    return std::ranges::find(*sections, kind, &detail::SectionView::kind) != sections->end();
  };
  return sections && has(detail::flipbook_section) && !has(detail::clip_section);
}

std::span<const Tile> TileSet::tiles() const {
  return data_->tiles;
}

std::span<const TileArray> TileSet::arrays() const {
  return data_->arrays;
}

std::span<const TileNode> TileSet::nodes() const {
  return data_->nodes;
}

const Tile* TileSet::find_tile(std::string_view name) const {
  const std::optional<std::size_t> index = data_->tile_names.find(name);
  return index ? &data_->tiles[*index] : nullptr;
}

const TileNode* TileSet::find_node(std::string_view name) const {
  const std::optional<std::size_t> index = data_->node_names.find(name);
  return index ? &data_->nodes[*index] : nullptr;
}

const Picture& TileSet::picture(const TileFrame& frame, TileMap map) const {
  const auto slot = static_cast<std::size_t>(map);
  const std::optional<std::uint32_t> index = frame.pictures[slot];
  return index ? data_->pictures[*index] : data_->neutral[slot];
}

Picture TileSet::layer_picture(const TileArray& array, std::size_t layer, TileMap map) const {
  const auto [tile, frame] = array.layers[layer];
  return picture(data_->tiles[tile].frames[frame], map).scaled(array.size_of(map));
}

Picture TileSet::shown_picture(const Tile& tile, const ShownFrame& shown) const {
  Picture result = picture(tile.frames[shown.frame], TileMap::color);
  if (shown.mixed_ms == 0) {
    return result;
  }
  const bool mixes_alpha = tile.flipbook.options().mixing == FrameMixing::color_and_alpha;
  const Picture& next = picture(tile.frames[shown.next], TileMap::color);
  for (std::size_t index = 0; index < result.pixels.size(); ++index) {
    const Rgba from = result.pixels[index];
    const Rgba to = next.pixels[index];
    result.pixels[index] = {mixed_byte(from.r, to.r, shown), mixed_byte(from.g, to.g, shown),
                            mixed_byte(from.b, to.b, shown),
                            mixes_alpha ? mixed_byte(from.a, to.a, shown) : from.a};
  }
  return result;
}

std::string TileSet::summary(bool animate_liquids) const {
  std::array<std::size_t, 3> by_path{};
  std::size_t still = 0;
  for (const Tile& tile : tiles()) {
    const auto path = static_cast<std::size_t>(tile.look.path(animate_liquids));
    ++(tile.frames.size() == 1 ? still : by_path[path]);
  }
  std::size_t layers = 0;
  for (const TileArray& array : arrays()) {
    layers += array.layers.size();
  }
  const auto [on_array, on_single_image, untouched] = by_path;
  return count_of(tiles().size(), "tile") + " in " + count_of(arrays().size(), "array") + " (" +
         count_of(layers, "layer") + "): " + std::to_string(on_array) +
         " animated on the array path, " + std::to_string(on_single_image) +
         " on the single-image path, " + count_of(untouched, "liquid") + " untouched, " +
         std::to_string(still) + " still";
}

}  // namespace tactus
