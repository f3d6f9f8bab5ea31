#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tactus/flipbook/flipbook.hpp"
#include "tactus/flipbook/look.hpp"
#include "tactus/flipbook/picture.hpp"

namespace tactus::source {

struct TileFrame {
  /// The same size in all of a tile's frames.
  Picture color;

  /// LabPBR's _n and _s, of any size, or empty.
  Picture normal;
  Picture specular;

  std::uint32_t ms = 0;
  std::uint8_t material_class = 0;

  friend bool operator==(const TileFrame&, const TileFrame&) = default;
};

struct Tile {
  std::string name;

  /// In the order that they play, so a picture may come more than once.
  std::vector<TileFrame> frames;
  FlipbookOptions playback;
  TileLook look;
};

/// See tactus::TileNode.
struct TileNode {
  struct Face {
    /// Empty for none.
    std::string tile;
    TileLook look;
  };

  std::string name;
  std::array<std::vector<Face>, 3> faces;
};

struct Tiles {
  std::vector<Tile> tiles;
  std::vector<TileNode> nodes;
};

/// What no format says of a tile.
struct TileSettings {
  std::optional<std::uint32_t> phase_ms;

  /// One for all frames, or one for each. With none, they stay as they are.
  std::vector<std::uint32_t> classes;

  /// Keeps it off the array path, on every node.
  bool single_image = false;
};

Result<void> configure_tile(Tiles& tiles, const std::string& name, const TileSettings& settings);

/// Checks a tile's name, sizes and times.
Result<void> validate(const Tile& tile);

}  // namespace tactus::source
