#pragma once

#include <optional>

#include "import/tiles/read_context.hpp"

namespace tactus::detail::tiles {

struct Rectangle {
  std::uint64_t x = 0;
  std::uint64_t y = 0;
  PictureSize size;

  /// A packer has turned it a quarter clockwise. The size is that of the upright cell.
  bool is_rotated = false;
};

/// Where a cell lies in a clear frame. Whatever sticks out is cut off.
struct Padding {
  std::int64_t left = 0;
  std::int64_t top = 0;
  PictureSize size;
};

/// A companion of the sheet's shape gives the same cell at its own resolution. Any other is whole.
/// Only a cell with padding may be empty.
source::TileFrame cut_frame(ReadContext& context, const Sheet& sheet, const Rectangle& cell,
                            std::uint32_t ms, const std::optional<Padding>& padding = {});

struct CellGrid {
  PictureSize size;
  std::uint32_t columns = 0;
  std::uint64_t cells = 0;
};

/// It refuses a picture that is not a whole number of frames.
CellGrid grid_of(PictureSize picture, PictureSize frame);

/// Row by row.
Rectangle cell_of(std::uint64_t index, std::uint32_t columns, PictureSize size);

}  // namespace tactus::detail::tiles
