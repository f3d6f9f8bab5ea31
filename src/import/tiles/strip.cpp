#include "import/tiles/cutting.hpp"
#include "import/tiles/formats.hpp"
#include "source/checks.hpp"
#include "tactus/flipbook/limits.hpp"

namespace tactus::detail::tiles {
namespace {

std::uint32_t divided(std::uint32_t pixels, std::uint32_t parts) {
  if (pixels % parts != 0) {
    refuse(pixels, " pixels in ", parts, " frames are not a whole number each");
  }
  return pixels / parts;
}

PictureSize strip_frame_size(PictureSize picture, const StripOptions& options) {
  if (options.frame_size) {
    return *options.frame_size;
  }
  if (options.columns || options.rows) {
    return {divided(picture.width, options.columns.value_or(1)),
            divided(picture.height, options.rows.value_or(1))};
  }
  const std::uint32_t side = std::min(picture.width, picture.height);
  const std::uint32_t longer = std::max(picture.width, picture.height);
  const std::uint32_t length = options.frames ? divided(longer, *options.frames) : side;
  return picture.width > picture.height ? PictureSize{length, side} : PictureSize{side, length};
}

source::Tile strip_tile(ReadContext& context, const std::string& name) {
  const StripOptions& options = context.options().strip;
  const Sheet sheet = context.sheet(name);
  const PictureSize picture = sheet.color->size;
  if (options.columns == 0U || options.rows == 0U || options.frames == 0U) {
    refuse("it has a frame count of 0");
  }
  if (options.frame_ms.empty()) {
    if (options.columns || options.rows || options.frames || options.frame_size) {
      refuse("its frames need a duration");
    }
    return {.frames = {cut_frame(context, sheet, {.size = picture}, 0)}};
  }
  const CellGrid grid = grid_of(picture, strip_frame_size(picture, options));
  const std::uint64_t count = options.frames ? *options.frames : grid.cells;
  source::check_count(count, "frames",
                      std::min<std::uint64_t>(grid.cells, limits::frames_per_tile));
  if (options.frame_ms.size() != 1 && options.frame_ms.size() != count) {
    refuse("it has ", count, " frames, and ", options.frame_ms.size(), " durations");
  }
  source::Tile tile{.playback = {.mixing = context.mixing(options.interpolate)}};
  tile.frames = context.frames(count, [&](std::size_t index) {
    const std::uint32_t ms = options.frame_ms[index % options.frame_ms.size()];
    if (ms == 0) {
      refuse("frame ", index, " has a duration of 0");
    }
    return cut_frame(context, sheet, cell_of(index, grid.columns, grid.size), ms);
  });
  return tile;
}

}  // namespace

void read_strip(ReadContext& context, const std::string& picture) {
  context.add(file_name_in(picture), [&] {
    source::Tile tile = strip_tile(context, picture);
    tile.look = look_of_pixels(tile);
    return tile;
  });
}

}  // namespace tactus::detail::tiles
