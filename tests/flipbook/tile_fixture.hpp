#pragma once

#include <map>
#include <string>
#include <vector>

#include "support/results.hpp"
#include "tactus/bake/tiles.hpp"
#include "tactus/flipbook/tile_set.hpp"
#include "tactus/import/tiles.hpp"

namespace tactus::test {

using Numbers = std::vector<std::uint32_t>;

/// Cells whose red is their number, row by row.
inline Picture numbered_cells(std::uint32_t columns, std::uint32_t rows,
                              PictureSize cell = {4, 4}) {
  Picture picture = Picture::filled({columns * cell.width, rows * cell.height}, {});
  for (std::uint32_t y = 0; y < picture.size.height; ++y) {
    for (std::uint32_t x = 0; x < picture.size.width; ++x) {
      const std::uint32_t number = y / cell.height * columns + x / cell.width;
      picture.at(x, y) = {static_cast<std::uint8_t>(number), static_cast<std::uint8_t>(number >> 8),
                          0, 255};
    }
  }
  return picture;
}

inline std::uint32_t packed_color(const Rgba& pixel) {
  return pixel.r + 256U * pixel.g;
}

/// Pictures in memory, and the tiles that have been read from them.
struct TileFixture {
  std::map<std::string, Picture> pictures;
  TileImportOptions options;
  ImportedTiles imported;

  [[nodiscard]] FindPicture finder() {
    return [this](const std::string& name) -> Result<Picture> { return pictures[name]; };
  }

  void read(const std::string& file, const std::string& text) {
    add_described_tiles(imported, file, std::as_bytes(std::span(text)), finder(), options);
  }

  void read_strip(const std::string& picture, StripOptions strip) {
    options.strip = std::move(strip);
    add_strip(imported, picture, finder(), options);
  }

  [[nodiscard]] const source::Tile& tile(const std::string& name) const {
    for (const source::Tile& candidate : imported.tiles.tiles) {
      if (candidate.name == name) {
        return candidate;
      }
    }
    throw std::runtime_error("no tile " + name + "; " + messages());
  }

  /// The cell that each frame was cut from, which must fill it.
  [[nodiscard]] Numbers cells(const std::string& name,
                              Picture source::TileFrame::*map = &source::TileFrame::color) const {
    Numbers numbers;
    for (const source::TileFrame& frame : tile(name).frames) {
      const Picture& picture = frame.*map;
      EXPECT_EQ(picture, Picture::filled(picture.size, picture.pixels.at(0))) << name;
      numbers.push_back(packed_color(picture.pixels.front()));
    }
    return numbers;
  }

  [[nodiscard]] Numbers times(const std::string& name) const {
    Numbers numbers;
    for (const source::TileFrame& frame : tile(name).frames) {
      numbers.push_back(frame.ms);
    }
    return numbers;
  }

  [[nodiscard]] std::string messages() const {
    std::string text;
    for (const std::string& error : imported.errors) {
      text += "error: " + error + '\n';
    }
    for (const std::string& warning : imported.warnings) {
      text += "warning: " + warning + '\n';
    }
    return text;
  }

  [[nodiscard]] TileSet baked(const TileBakeOptions& bake_options = {}) const {
    return must(TileSet::from_pack(must(bake_tiles(imported.tiles, bake_options))));
  }
};

}  // namespace tactus::test
