#include "import/tiles/tiled/tiled.hpp"

#include <algorithm>

#include "import/tiles/luanti/colors.hpp"
#include "source/checks.hpp"
#include "tactus/flipbook/limits.hpp"

namespace tactus::detail::tiles {
namespace {

struct TiledCell {
  Sheet sheet;
  Rectangle cell;
};

/// The columns and rows that fit, which is how Tiled counts them whatever the file says.
PictureSize tiled_grid(const TiledSet& set, PictureSize picture) {
  if (set.tile_size.area() == 0) {
    refuse("its tile size is 0");
  }
  const auto fitting = [&](std::uint32_t length, std::uint32_t side) {
    return length < set.margin ? 0 : (length - set.margin + set.spacing) / (side + set.spacing);
  };
  return {fitting(picture.width, set.tile_size.width),
          fitting(picture.height, set.tile_size.height)};
}

TiledCell tiled_cell(ReadContext& context, const TiledSet& set, std::uint32_t id) {
  if (!set.image.source.empty()) {
    const Sheet sheet = context.sheet(set.image.source);
    const PictureSize grid = tiled_grid(set, sheet.color->size);
    if (id >= grid.area()) {
      refuse("there is no tile ", id, " among the ", grid.area(), " in the image");
    }
    const Rectangle spaced = cell_of(
        id, grid.width, {set.tile_size.width + set.spacing, set.tile_size.height + set.spacing});
    return {sheet, {set.margin + spaced.x, set.margin + spaced.y, set.tile_size}};
  }
  const auto found = set.tiles.find(id);
  if (found == set.tiles.end() || found->second.image.source.empty()) {
    refuse("there is no tile ", id, " with an image");
  }
  const Sheet sheet = context.sheet(found->second.image.source);
  const auto side = [](std::uint32_t given, std::uint64_t start, std::uint32_t edge) {
    return given != 0 || start >= edge ? given : static_cast<std::uint32_t>(edge - start);
  };
  Rectangle cell = found->second.cell;
  cell.size = {side(cell.size.width, cell.x, sheet.color->size.width),
               side(cell.size.height, cell.y, sheet.color->size.height)};
  return {sheet, cell};
}

source::Tile tiled_tile(ReadContext& context, const TiledSet& set, std::uint32_t id) {
  const auto found = set.tiles.find(id);
  TiledSet::Tile described = found != set.tiles.end() ? found->second : TiledSet::Tile();
  if (!described.fault.empty()) {
    refuse(described.fault);
  }
  std::vector<TiledSet::Frame>& frames = described.animation;
  if (frames.empty()) {
    frames.push_back({id, 0});
  }
  // Tiled stops for good on a frame with no duration.
  source::Tile tile;
  const auto held = std::ranges::find_if(frames, [](const auto& frame) { return frame.ms <= 0; });
  if (held != frames.end()) {
    const bool is_still = held == frames.begin();
    held->ms = is_still ? 0 : 1;
    tile.playback.loops = is_still;
    frames.erase(held + 1, frames.end());
  }
  PictureSize size;
  for (const TiledSet::Frame& frame : frames) {
    const PictureSize own = tiled_cell(context, set, frame.tile).cell.size;
    size = {std::max(size.width, own.width), std::max(size.height, own.height)};
  }
  tile.frames = context.frames(frames.size(), [&](std::size_t index) {
    // Tiled draws from the bottom left.
    const auto [sheet, cell] = tiled_cell(context, set, frames[index].tile);
    const Padding padding{0, size.height - cell.size.height, size};
    return cut_frame(context, sheet, cell, static_cast<std::uint32_t>(frames[index].ms), padding);
  });
  return tile;
}

/// Tiled clears a color only in a grid.
std::optional<Rgba> tiled_clear_color(ReadContext& context, const TiledSet& set) {
  std::optional<Rgba> color;
  if (!set.clear_color.empty() && !set.image.source.empty()) {
    const std::string text = (set.clear_color.starts_with('#') ? "" : "#") + set.clear_color;
    context.attempt("its transparent color", [&] { color = color_with_alpha_first(text); });
  }
  return color;
}

/// Leaves in `image` the name by which the ReadContext has its picture.
void locate_image(ReadContext& context, TiledSet::Image& image, const std::string& embedded_name) {
  const std::string& source = image.source;
  if (source.starts_with("data:")) {
    context.embed_picture(embedded_name, source.substr(source.find(',') + 1));
    image.source = embedded_name;
  } else if (!source.empty() && !context.has_picture(source) &&
             context.has_picture(file_name_in(source))) {
    context.warn("the image " + quote(source) + " is missing, so the one beside the file is used");
    image.source = file_name_in(source);
  }
  context.mark_as_color(image.source);
}

std::uint64_t count_grid_tiles(ReadContext& context, const TiledSet& set) {
  const PictureSize picture = context.picture(set.image.source).size;
  const PictureSize grid = tiled_grid(set, picture);
  if (grid.area() == 0) {
    refuse("the image is ", picture.width, " x ", picture.height, ", which holds no tile");
  }
  source::check_count(grid.area(), "tiles", limits::tiles);
  const std::uint32_t saved_columns = tiled_grid(set, {set.image.width, picture.height}).width;
  if (saved_columns != 0 && saved_columns != grid.width) {
    context.warn(words("the image ", quote(set.image.source), " has ", grid.width,
                       " columns, and had ", saved_columns,
                       " when the tileset was saved; ids count the present ones"));
  }
  return grid.area();
}

/// The id and the picture of every tile.
std::map<std::uint32_t, std::string> tiled_pictures(ReadContext& context, TiledSet& set) {
  std::map<std::uint32_t, std::string> pictures;
  locate_image(context, set.image, set.name);
  const std::string& grid = set.image.source;
  for (auto& [id, tile] : set.tiles) {
    if (grid.empty()) {
      locate_image(context, tile.image, words(set.name, '#', id));
    }
    pictures[id] = grid.empty() ? tile.image.source : grid;
  }
  if (!grid.empty()) {
    const std::uint64_t count =
        within("tile " + quote(file_name_in(grid)), [&] { return count_grid_tiles(context, set); });
    for (std::uint32_t id = 0; id < count; ++id) {
      pictures[id] = grid;
    }
  }
  return pictures;
}

void warn_of_placement(ReadContext& context, const TiledSet& set) {
  const std::string place = "tileset " + quote(set.name) + ": ";
  if (set.offset_x != 0 || set.offset_y != 0) {
    context.warn(words(place, "its drawing offset of ", set.offset_x, ", ", set.offset_y,
                       " is left to the game, which places the tiles"));
  }
  if (set.fills_grid) {
    context.warn(place + "its tiles keep their own size, where Tiled scales them to the grid");
  }
}

}  // namespace

void TiledSet::read_tile(ReadContext& context, const std::function<std::uint32_t()>& read_id,
                         const std::function<void(Tile&)>& fill) {
  const Result<std::uint32_t> id = catch_input_error(std::cref(read_id));
  if (!id) {
    context.add_error("a tile of tileset " + quote(name) + ": " + id.error().message);
  } else if (const Result<void> filled = catch_input_error([&] { fill(tiles[*id]); }); !filled) {
    tiles[*id].fault = filled.error().message;
  }
}

void add_tiled_set(ReadContext& context, TiledSet set) {
  if (set.name.empty()) {
    set.name = stem_of(context.file());
  }
  const std::map<std::uint32_t, std::string> pictures = tiled_pictures(context, set);
  const std::optional<Rgba> clear_color = tiled_clear_color(context, set);
  warn_of_placement(context, set);
  std::map<std::string, int> uses;
  for (const auto& entry : pictures) {
    ++uses[file_name_in(entry.second)];
  }
  for (const auto& entry : pictures) {
    const std::uint32_t id = entry.first;
    const std::string file = file_name_in(entry.second);
    context.add(uses[file] == 1 && !file.empty() ? file : words(file, '#', id), [&] {
      source::Tile tile = tiled_tile(context, set, id);
      for (source::TileFrame& frame : tile.frames) {
        std::ranges::replace(frame.color.pixels, clear_color.value_or(Rgba()), Rgba());
      }
      tile.look = look_of_pixels(tile);
      return tile;
    });
  }
}

}  // namespace tactus::detail::tiles
