#include "import/tiles/cutting.hpp"

#include <algorithm>

#include "tactus/flipbook/limits.hpp"

namespace tactus::detail::tiles {
namespace {

/// What a companion's padding holds: a flat normal, and no emission.
constexpr Rgba blank_normal{128, 128, 255, 255};
constexpr Rgba blank_specular{0, 0, 0, 255};

/// Takes lengths on a sheet to a companion's resolution.
struct Resolution {
  std::int64_t of_map = 1;
  std::int64_t of_sheet = 1;

  [[nodiscard]] std::int64_t place(std::int64_t length) const { return length * of_map / of_sheet; }

  [[nodiscard]] std::uint32_t side(std::uint32_t length) const {
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>(place(length), 1, INT32_MAX));
  }

  [[nodiscard]] PictureSize size(PictureSize on_sheet) const {
    return {side(on_sheet.width), side(on_sheet.height)};
  }
};

Picture cut_map(ReadContext& context, const Picture* map, PictureSize sheet, const Rectangle& cell,
                const Padding& padding, Rgba blank) {
  if (map == nullptr) {
    return {};
  }
  if (std::uint64_t{map->size.width} * sheet.height !=
      std::uint64_t{map->size.height} * sheet.width) {
    context.spend(map->size);
    return *map;
  }
  const Resolution resolution{map->size.width, sheet.width};
  context.spend(resolution.size(padding.size));
  Picture frame = Picture::filled(resolution.size(padding.size), blank);
  if (cell.size.area() == 0) {
    return frame;
  }
  const PictureSize size = resolution.size(cell.size);
  const std::int64_t left = resolution.place(padding.left);
  const std::int64_t top = resolution.place(padding.top);
  const std::int64_t from_x = resolution.place(static_cast<std::int64_t>(cell.x));
  const std::int64_t from_y = resolution.place(static_cast<std::int64_t>(cell.y));
  const std::int64_t end_x = std::min<std::int64_t>(size.width, frame.size.width - left);
  const std::int64_t end_y = std::min<std::int64_t>(size.height, frame.size.height - top);
  for (std::int64_t y = std::max<std::int64_t>(-top, 0); y < end_y; ++y) {
    for (std::int64_t x = std::max<std::int64_t>(-left, 0); x < end_x; ++x) {
      const std::int64_t across = cell.is_rotated ? size.height - 1 - y : x;
      const std::int64_t down = cell.is_rotated ? x : y;
      frame.at(static_cast<std::uint32_t>(left + x), static_cast<std::uint32_t>(top + y)) = map->at(
          static_cast<std::uint32_t>(from_x + across), static_cast<std::uint32_t>(from_y + down));
    }
  }
  return frame;
}

}  // namespace

source::TileFrame cut_frame(ReadContext& context, const Sheet& sheet, const Rectangle& cell,
                            std::uint32_t ms, const std::optional<Padding>& padding) {
  const PictureSize whole = sheet.color->size;
  const PictureSize taken =
      cell.is_rotated ? PictureSize{cell.size.height, cell.size.width} : cell.size;
  const Padding frame = padding.value_or(Padding{.size = cell.size});
  if (frame.size.area() == 0 || cell.x + taken.width > whole.width ||
      cell.y + taken.height > whole.height) {
    refuse("a frame of ", taken.width, " x ", taken.height, " at ", cell.x, ", ", cell.y,
           " is not within the image, which is ", whole.width, " x ", whole.height);
  }
  if (std::max(frame.size.width, frame.size.height) > limits::frame_side) {
    refuse("a frame is ", frame.size.width, " x ", frame.size.height, "; the limit for a side is ",
           limits::frame_side);
  }
  return {.color = cut_map(context, sheet.color, whole, cell, frame, {}),
          .normal = cut_map(context, sheet.normal, whole, cell, frame, blank_normal),
          .specular = cut_map(context, sheet.specular, whole, cell, frame, blank_specular),
          .ms = ms};
}

CellGrid grid_of(PictureSize picture, PictureSize frame) {
  if (frame.area() == 0 || picture.width % frame.width != 0 || picture.height % frame.height != 0) {
    refuse("the image is ", picture.width, " x ", picture.height,
           ", which is not a whole number of frames of ", frame.width, " x ", frame.height);
  }
  return {frame, picture.width / frame.width, picture.area() / frame.area()};
}

Rectangle cell_of(std::uint64_t index, std::uint32_t columns, PictureSize size) {
  return {index % columns * size.width, index / columns * size.height, size};
}

}  // namespace tactus::detail::tiles
