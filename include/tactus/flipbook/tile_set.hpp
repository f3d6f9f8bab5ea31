#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tactus/flipbook/flipbook.hpp"
#include "tactus/flipbook/look.hpp"
#include "tactus/flipbook/picture.hpp"
#include "tactus/pack/pack.hpp"

namespace tactus {
namespace detail {
struct TileSetData;
}

/// The companions are LabPBR's _n and _s, except that no emission is 0 and not 255.
enum class TileMap : std::uint8_t { color, normal, specular };

inline constexpr std::array tile_maps{TileMap::color, TileMap::normal, TileMap::specular};

struct TileFrame {
  /// By TileMap, among the set's pictures. Equal pictures have the same number.
  std::array<std::optional<std::uint32_t>, tile_maps.size()> pictures;

  /// In sRGB, averaged in linear light and weighted by alpha.
  Rgba average;

  /// The game's own number for what this frame is made of.
  std::uint8_t material_class = 0;
};

struct Tile {
  std::string name;
  Flipbook flipbook;
  std::vector<TileFrame> frames;

  /// Nodes may draw one tile in several ways. This is one with the earliest TilePath.
  TileLook look;

  /// Every tile has layers, whatever its path, since the far field draws from them.
  std::uint32_t array = 0;
  std::uint32_t base_layer = 0;

  /// Less than its frame count if it is too long for one array, and runs on through the next ones.
  std::uint32_t frames_per_array = 1;

  [[nodiscard]] bool spans_arrays() const { return frames_per_array < frames.size(); }

  [[nodiscard]] std::uint32_t array_of(std::uint32_t frame) const {
    return array + frame / frames_per_array;
  }

  [[nodiscard]] std::uint32_t layer_of(std::uint32_t frame) const {
    return base_layer + frame % frames_per_array;
  }
};

struct TileArray {
  struct Layer {
    std::uint32_t tile = 0;
    std::uint32_t frame = 0;
  };

  /// By TileMap. A companion has the largest size among the layers, or zero if none has one.
  std::array<PictureSize, tile_maps.size()> sizes;
  bool has_alpha = false;
  std::vector<Layer> layers;

  [[nodiscard]] PictureSize size_of(TileMap map) const {
    return sizes[static_cast<std::size_t>(map)];
  }
};

/// What a Luanti node draws.
struct TileNode {
  struct Face {
    /// Nothing if the face is blank, or its tile could not be read.
    std::optional<std::uint32_t> tile;
    TileLook look;
  };

  std::string name;

  /// Its tiles, overlay_tiles and special_tiles. Each of the first two is empty, or has all six
  /// faces: +Y -Y +X -X +Z -Z.
  std::array<std::vector<Face>, 3> faces;
};

/// The tiles of a pack. Like a Pack, it is an immutable handle.
class TileSet {
 public:
  /// Checks everything. A pack with no tiles gives an empty set.
  static Result<TileSet> from_pack(const Pack& pack);

  /// Whether the bytes are a pack that was baked from tiles. It is quicker than loading them.
  static bool is_tile_pack(std::span<const std::byte> bytes);

  [[nodiscard]] std::span<const Tile> tiles() const;
  [[nodiscard]] std::span<const TileArray> arrays() const;
  [[nodiscard]] std::span<const TileNode> nodes() const;

  /// Null if there is none. The pointers live as long as any copy of the set.
  [[nodiscard]] const Tile* find_tile(std::string_view name) const;
  [[nodiscard]] const TileNode* find_node(std::string_view name) const;

  /// At its own size. A frame that lacks a companion gives one neutral pixel.
  [[nodiscard]] const Picture& picture(const TileFrame& frame, TileMap map) const;

  /// At the array's size for that map.
  [[nodiscard]] Picture layer_picture(const TileArray& array, std::size_t layer, TileMap map) const;

  /// The color, with any mixing done.
  [[nodiscard]] Picture shown_picture(const Tile& tile, const ShownFrame& shown) const;

  /// One line that counts the tiles on each path.
  [[nodiscard]] std::string summary(bool animate_liquids = false) const;

 private:
  explicit TileSet(std::shared_ptr<const detail::TileSetData> data) : data_(std::move(data)) {}

  std::shared_ptr<const detail::TileSetData> data_;
};

}  // namespace tactus
