#include "import/tiles/tiled/tiled.hpp"

namespace tactus::detail::tiles {
namespace {

void fill_from_object(TiledSet::Tile& tile, const Json& json) {
  tile.image.source = json["image"].text();
  tile.cell = {whole(json, "x", 0),
               whole(json, "y", 0),
               {whole(json, "width", 0), whole(json, "height", 0)}};
  for (const Json& frame : json["animation"].items()) {
    tile.animation.push_back({whole(frame, "tileid"), signed_whole(frame["duration"])});
  }
}

}  // namespace

void read_tiled_json_set(ReadContext& context, const Json& json) {
  TiledSet set{.name = json["name"].text(),
               .image = {json["image"].text(), whole(json, "imagewidth", 0)},
               .tile_size = {whole(json, "tilewidth"), whole(json, "tileheight")},
               .margin = whole(json, "margin", 0),
               .spacing = whole(json, "spacing", 0),
               .clear_color = json["transparentcolor"].text(),
               .offset_x = signed_whole(json["tileoffset"]["x"]),
               .offset_y = signed_whole(json["tileoffset"]["y"]),
               .fills_grid = json["tilerendersize"].text() == "grid"};
  // Before Tiled 1.2, the tiles were an object with their ids as keys.
  const bool is_keyed = json["tiles"].type() == Json::Type::object;
  for (const Json& tile : is_keyed ? json["tiles"].members() : json["tiles"].items()) {
    set.read_tile(
        context, [&] { return is_keyed ? whole(Json::parse(tile.key())) : whole(tile, "id"); },
        [&](TiledSet::Tile& read) { fill_from_object(read, tile); });
  }
  add_tiled_set(context, std::move(set));
}

}  // namespace tactus::detail::tiles
