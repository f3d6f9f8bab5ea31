#include "import/tiles/cutting.hpp"
#include "import/tiles/formats.hpp"
#include "import/tiles/texture_set.hpp"
#include "source/checks.hpp"
#include "tactus/flipbook/limits.hpp"

// Java's NAME.png.mcmeta and Bedrock's flipbook_textures.json, which differ mostly in spelling.
namespace tactus::detail::tiles {
namespace {

constexpr std::uint32_t game_tick_ms = 50;

struct CellShown {
  std::uint64_t cell = 0;
  std::uint32_t ticks = 0;
};

/// Packs do give fractions, which the game cuts off.
std::uint32_t ticks_per_frame(ReadContext& context, const Json& object, std::string_view key) {
  const double given = object[key].number(1);
  if (given < 0 || given > INT32_MAX) {
    object[key].refuse_as_not("a number of ticks from 1 up");
  }
  const auto ticks = static_cast<std::uint32_t>(given);
  if (ticks == 0) {
    refuse(quote(key), " gives a duration of 0 whole ticks");
  }
  if (ticks != given) {
    context.warn(words("its ", quote(key), " of ", given, " plays as ", ticks));
  }
  return ticks;
}

std::vector<CellShown> first_cells(std::uint64_t count, std::uint32_t ticks) {
  source::check_count(count, "frames", limits::frames_per_tile);
  std::vector<CellShown> order;
  order.reserve(static_cast<std::size_t>(count));
  for (std::uint64_t cell = 0; cell < count; ++cell) {
    order.push_back({cell, ticks});
  }
  return order;
}

CellShown listed_cell(const Json& entry, std::uint64_t cells, std::uint32_t default_ticks) {
  const double cell = (entry.type() == Json::Type::object ? entry["index"] : entry).number(-1);
  const double ticks = entry["time"].number(default_ticks);
  if (cell < 0 || cell >= static_cast<double>(cells)) {
    refuse("there is no frame ", cell, " among ", cells);
  }
  if (ticks < 1) {
    refuse("it has a duration of ", ticks);
  }
  return {static_cast<std::uint64_t>(cell),
          static_cast<std::uint32_t>(std::min<double>(ticks, INT32_MAX))};
}

/// As the game does, it drops bad entries, and shows the first cell if that leaves none.
std::vector<CellShown> listed_cells(ReadContext& context, const Json& list, std::uint64_t cells,
                                    std::uint32_t default_ticks) {
  if (list.items().empty()) {
    return first_cells(cells, default_ticks);
  }
  std::vector<CellShown> order;
  std::size_t position = 0;
  for (const Json& entry : list.items()) {
    context.attempt(words("entry ", position++),
                    [&] { order.push_back(listed_cell(entry, cells, default_ticks)); });
  }
  return order.empty() ? first_cells(1, default_ticks) : order;
}

Picture replicated(ReadContext& context, const Picture& picture, std::uint32_t times) {
  if (std::uint64_t{std::max(picture.size.width, picture.size.height)} * times >
      limits::frame_side) {
    refuse("\"replicate\" makes a frame larger than ", limits::frame_side, " pixels a side");
  }
  const PictureSize size{picture.size.width * times, picture.size.height * times};
  context.spend(size);
  Picture result = Picture::filled(size, {});
  for (std::uint32_t y = 0; y < size.height; ++y) {
    for (std::uint32_t x = 0; x < size.width; ++x) {
      result.at(x, y) = picture.at(x % picture.size.width, y % picture.size.height);
    }
  }
  return result;
}

source::Tile tile_of_cells(ReadContext& context, const Sheet& sheet, const CellGrid& grid,
                           const std::vector<CellShown>& order, bool interpolates,
                           std::uint32_t times = 1) {
  source::Tile tile{.playback = {.mixing = context.mixing(interpolates)}};
  tile.frames = context.frames(order.size(), [&](std::size_t index) {
    const auto [cell, ticks] = order[index];
    const std::uint32_t ms = std::min(ticks, UINT32_MAX / game_tick_ms) * game_tick_ms;
    source::TileFrame frame = cut_frame(context, sheet, cell_of(cell, grid.columns, grid.size), ms);
    if (times > 1) {
      for (Picture* map : {&frame.color, &frame.normal, &frame.specular}) {
        *map = replicated(context, *map, times);
      }
    }
    return frame;
  });
  tile.look = look_of_pixels(tile);
  return tile;
}

source::Tile java_tile(ReadContext& context, const std::string& picture, const Json& animation) {
  static_cast<void>(animation.members());
  const Sheet sheet = context.sheet(picture);
  const PictureSize size = sheet.color->size;
  const std::uint32_t side = std::min(size.width, size.height);
  const bool has_size = animation["width"] || animation["height"];
  const CellGrid grid = grid_of(size, {whole(animation, "width", has_size ? size.width : side),
                                       whole(animation, "height", has_size ? size.height : side)});
  const Json frames = animation["frames"];
  if (frames && frames.type() != Json::Type::array) {
    frames.refuse_as_not("a list");
  }
  const std::uint32_t ticks = ticks_per_frame(context, animation, "frametime");
  return tile_of_cells(context, sheet, grid, listed_cells(context, frames, grid.cells, ticks),
                       animation["interpolate"].flag());
}

source::Tile bedrock_tile(ReadContext& context, const std::string& picture, const Json& entry) {
  Sheet sheet = context.sheet(picture);
  const TextureSet maps = read_texture_set(context, picture);
  sheet.normal = maps.normal.empty() ? sheet.normal : &maps.normal;
  sheet.specular = maps.specular.empty() ? sheet.specular : &maps.specular;
  const std::uint32_t side = std::min(sheet.color->size.width, sheet.color->size.height);
  const CellGrid grid = grid_of(sheet.color->size, {side, side});
  const std::uint32_t ticks = ticks_per_frame(context, entry, "ticks_per_frame");
  const Json frames = entry["frames"];
  const std::vector<CellShown> order = frames && frames.type() != Json::Type::array
                                           ? first_cells(whole(frames), ticks)
                                           : listed_cells(context, frames, grid.cells, ticks);
  return tile_of_cells(context, sheet, grid, order, entry["blend_frames"].flag(true),
                       whole(entry, "replicate", 1));
}

/// These apply to sprites in the game's atlases, as every animated one is. "blur" and "clamp" do
/// not.
void warn_of_other_sections(ReadContext& context, const Json& json) {
  if (const Json type = json["gui"]["scaling"]["type"]; type && type.text() != "stretch") {
    context.warn("its \"gui\" scaling, " + quote(type.text()) + ", is left to the game");
  }
  const std::string mipmaps = json["texture"]["mipmap_strategy"].text();
  if ((!mipmaps.empty() && mipmaps != "auto") ||
      json["texture"]["alpha_cutoff_bias"].number() != 0) {
    context.warn("its \"texture\" settings for mipmaps are left out");
  }
}

}  // namespace

void read_mcmeta(ReadContext& context, const Json& json) {
  std::string picture = file_name_in(context.file());
  picture.resize(picture.rfind('.'));
  context.add(picture, [&] {
    context.attempt("a section", [&] { warn_of_other_sections(context, json); });
    return java_tile(context, picture, json["animation"]);
  });
}

void read_bedrock_flipbooks(ReadContext& context, const Json& json) {
  if (json.type() != Json::Type::array) {
    json.refuse_as_not("a list of flipbooks");
  }
  const std::vector<Json> entries = json.items();
  std::vector<std::string> pictures;
  for (const Json& entry : entries) {
    const Json path = entry["flipbook_texture"];
    const bool is_given = path.type() == Json::Type::string && !path.text().empty();
    pictures.push_back(is_given ? bedrock_picture(context, path.text()) : "");
    context.mark_as_color(pictures.back());
  }
  for (std::size_t index = 0; index < pictures.size(); ++index) {
    if (pictures[index].empty()) {
      context.add_error(words("entry ", index, " has no \"flipbook_texture\""));
      continue;
    }
    context.add(file_name_in(pictures[index]),
                [&] { return bedrock_tile(context, pictures[index], entries[index]); });
  }
}

}  // namespace tactus::detail::tiles
