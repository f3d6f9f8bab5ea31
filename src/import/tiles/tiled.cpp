#include "import/tiles/tiled.hpp"

#include "import/tiles/colors.hpp"
#include "import/tiles/formats.hpp"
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

TiledCell tiled_cell(Reading& reading, const TiledSet& set, std::uint32_t id) {
  if (!set.picture.empty()) {
    const Sheet sheet = reading.sheet(set.picture);
    const PictureSize grid = tiled_grid(set, sheet.color->size);
    if (id >= grid.area()) {
      refuse("there is no tile ", id, " among the ", grid.area(), " in the image");
    }
    const Rectangle spaced = cell_of(
        id, grid.width, {set.tile_size.width + set.spacing, set.tile_size.height + set.spacing});
    return {sheet, {set.margin + spaced.x, set.margin + spaced.y, set.tile_size}};
  }
  const auto found = set.tiles.find(id);
  if (found == set.tiles.end() || found->second.picture.empty()) {
    refuse("there is no tile ", id, " with an image");
  }
  const Sheet sheet = reading.sheet(found->second.picture);
  const Rectangle& cell = found->second.cell;
  return {sheet, cell.size.area() != 0 ? cell : Rectangle{.size = sheet.color->size}};
}

void clear_key_color(source::Tile& tile, const std::string& text) {
  const Rgba key = color_in(text.starts_with('#') ? text : '#' + text);
  for (source::TileFrame& frame : tile.frames) {
    std::ranges::replace(frame.color.pixels, key, Rgba());
  }
}

source::Tile tiled_tile(Reading& reading, const TiledSet& set, std::uint32_t id) {
  const auto found = set.tiles.find(id);
  const TiledSet::Tile described = found != set.tiles.end() ? found->second : TiledSet::Tile();
  if (!described.fault.empty()) {
    refuse(described.fault);
  }
  const bool is_still = described.animation.empty();
  const auto frames = is_still ? std::vector<TiledSet::Frame>{{id, 0}} : described.animation;
  PictureSize size;
  for (const TiledSet::Frame& frame : frames) {
    const PictureSize own = tiled_cell(reading, set, frame.tile).cell.size;
    size = {std::max(size.width, own.width), std::max(size.height, own.height)};
  }
  source::Tile tile;
  tile.frames = reading.frames(frames.size(), [&](std::size_t index) {
    const TiledSet::Frame& frame = frames[index];
    if (frame.ms == 0 && !is_still) {
      refuse("frame ", index, " has a duration of 0");
    }
    // Tiled draws from the bottom left.
    const auto [sheet, cell] = tiled_cell(reading, set, frame.tile);
    const Padding padding{0, size.height - cell.size.height, size};
    return reading.cut(sheet, cell, frame.ms, padding);
  });
  if (!set.clear_color.empty()) {
    clear_key_color(tile, set.clear_color);
  }
  tile.look = look_of_pixels(tile);
  return tile;
}

/// The id and the picture of every tile.
std::map<std::uint32_t, std::string> tiled_pictures(Reading& reading, const TiledSet& set) {
  std::map<std::uint32_t, std::string> pictures;
  for (const auto& [id, tile] : set.tiles) {
    pictures[id] = set.picture.empty() ? tile.picture : set.picture;
    reading.mark_as_color(tile.picture);
  }
  if (!set.picture.empty()) {
    const std::uint64_t count = within("tile " + quote(file_name_in(set.picture)), [&] {
      return tiled_grid(set, reading.picture(set.picture).size).area();
    });
    if (count > limits::tiles) {
      refuse(over_limit(count, "tiles", limits::tiles));
    }
    for (std::uint32_t id = 0; id < count; ++id) {
      pictures[id] = set.picture;
    }
  }
  return pictures;
}

void fill_tiled_tile(TiledSet::Tile& tile, const Json& json) {
  tile.picture = json["image"].text();
  tile.cell = {whole(json, "x", 0),
               whole(json, "y", 0),
               {whole(json, "width", 0), whole(json, "height", 0)}};
  for (const Json& frame : json["animation"].items()) {
    tile.animation.push_back({whole(frame, "tileid"), whole(frame, "duration")});
  }
}

}  // namespace

void add_tiled_set(Reading& reading, const TiledSet& set) {
  const std::map<std::uint32_t, std::string> pictures = tiled_pictures(reading, set);
  std::map<std::string, int> uses;
  for (const auto& entry : pictures) {
    ++uses[file_name_in(entry.second)];
  }
  for (const auto& entry : pictures) {
    const std::uint32_t id = entry.first;
    const std::string file = file_name_in(entry.second);
    reading.add(uses[file] == 1 && !file.empty() ? file : words(file, '#', id),
                [&] { return tiled_tile(reading, set, id); });
  }
}

void add_set_of_map(Reading& reading, const std::string& source,
                    const std::function<void()>& read) {
  if (!source.empty()) {
    reading.add_error("its tileset " + quote(source) + " is a file of its own; bake that");
  } else if (const Result<void> added = catch_refusal(std::cref(read)); !added) {
    reading.add_error(added.error().message);
  }
}

void read_tiled_json_map(Reading& reading, const Json& json) {
  for (const Json& set : json["tilesets"].items()) {
    add_set_of_map(reading, set["source"].text(), [&] { read_tiled_json(reading, set); });
  }
}

void read_tiled_json(Reading& reading, const Json& json) {
  TiledSet set{.picture = json["image"].text(),
               .tile_size = {whole(json, "tilewidth"), whole(json, "tileheight")},
               .margin = whole(json, "margin", 0),
               .spacing = whole(json, "spacing", 0),
               .clear_color = json["transparentcolor"].text()};
  // Before Tiled 1.2, the tiles were an object with their ids as keys.
  const bool is_keyed = json["tiles"].type() == Json::Type::object;
  for (const Json& tile : is_keyed ? json["tiles"].members() : json["tiles"].items()) {
    TiledSet::Tile& read = set.tiles[is_keyed ? whole(Json::parse(tile.key())) : whole(tile, "id")];
    if (const Result<void> filled = catch_refusal([&] { fill_tiled_tile(read, tile); }); !filled) {
      read.fault = filled.error().message;
    }
  }
  add_tiled_set(reading, set);
}

}  // namespace tactus::detail::tiles
