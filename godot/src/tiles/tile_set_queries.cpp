#include <algorithm>

#include "bind/packed_numbers.hpp"
#include "errors.hpp"
#include "tiles/display.hpp"
#include "tiles/tile_set_resource.hpp"

namespace tactus::godot {
namespace {

gd::Color script_color(Rgba color) {
  const auto unit = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
  return {{unit(color.r), unit(color.g), unit(color.b), unit(color.a)}};
}

template <typename Named>
gd::PackedStringArray names_of(std::span<const Named> items) {
  return gd::array_of<gd::PackedStringArray>(items, &Named::name);
}

gd::PackedStringArray get_tile_names(TileSetResource& resource) {
  return resource.set() != nullptr ? names_of(resource.set()->tiles()) : gd::PackedStringArray();
}

gd::PackedStringArray get_node_names(TileSetResource& resource) {
  return resource.set() != nullptr ? names_of(resource.set()->nodes()) : gd::PackedStringArray();
}

bool has_tile(TileSetResource& resource, const std::string& name) {
  return resource.set() != nullptr && resource.set()->find_tile(name) != nullptr;
}

std::int64_t get_base_layer(TileSetResource& resource, const std::string& name) {
  return resource.require_tile(name).base_layer;
}

std::int64_t get_tile_frame(TileSetResource& resource, const std::string& name) {
  const Tile& tile = resource.require_tile(name);
  const bool moves = resource.path_of(tile.look) != TilePath::untouched;
  return moves ? tile.flipbook.at(TileDisplay::instance().now()).frame : 0;
}

gd::Dictionary get_tile_info(TileSetResource& resource, const std::string& name) {
  const Tile& tile = resource.require_tile(name);
  const Flipbook& flipbook = tile.flipbook;
  const std::int64_t frame = get_tile_frame(resource, name);
  std::vector<std::int64_t> frame_ms;
  frame_ms.reserve(flipbook.frame_count());
  for (std::uint32_t index = 0; index < flipbook.frame_count(); ++index) {
    frame_ms.push_back(flipbook.frame_ms(index));
  }
  const TileFrame& shown = tile.frames[static_cast<std::size_t>(frame)];
  const PictureSize size = resource.require_set().arrays()[tile.array].size_of(TileMap::color);
  return {{"name", tile.name},
          {"frame", frame},
          {"frames", std::int64_t{flipbook.frame_count()}},
          {"frame_ms", gd::PackedInt64Array(frame_ms)},
          {"loop_ms", std::int64_t{flipbook.loop_ms()}},
          {"interpolate", flipbook.options().mixing != FrameMixing::none},
          {"loops", flipbook.options().loops},
          {"phase_ms", std::int64_t{flipbook.options().phase_ms}},
          {"width", std::int64_t{size.width}},
          {"height", std::int64_t{size.height}},
          {"array", std::int64_t{tile.array}},
          {"base_layer", std::int64_t{tile.base_layer}},
          {"path", std::string(to_string(resource.path_of(tile.look)))},
          {"average", script_color(shown.average)},
          {"class", int{shown.material_class}}};
}

gd::Array get_tile_report(TileSetResource& resource) {
  const auto info_of = [&](const Tile& tile) { return get_tile_info(resource, tile.name); };
  return gd::array_of(resource.require_set().tiles(), info_of);
}

gd::String get_tile_summary(TileSetResource& resource) {
  return resource.require_set().summary(resource.animates_liquids());
}

gd::Array get_node_faces(TileSetResource& resource, const std::string& name,
                         const std::string& list) {
  constexpr std::array<std::string_view, 3> lists{"tiles", "overlay_tiles", "special_tiles"};
  const auto index = static_cast<std::size_t>(std::ranges::find(lists, list) - lists.begin());
  const TileSet& set = resource.require_set();
  const TileNode* node = set.find_node(name);
  if (node == nullptr) {
    refuse("there is no node named ", quote(name));
  }
  if (index == lists.size()) {
    refuse(quote(list), " is not tiles, overlay_tiles or special_tiles");
  }
  std::vector<gd::Variant> faces;
  for (const TileNode::Face& face : node->faces[index]) {
    gd::Dictionary info;
    if (face.tile) {
      const Tile& tile = set.tiles()[*face.tile];
      info.set("tile", tile.name);
      info.set("path", std::string(to_string(resource.path_of(face.look))));
      info.set("base_layer", std::int64_t{tile.base_layer});
      info.set("material", resource.materials().near(tile, face.look));
      info.set("far_material", resource.materials().far(tile, face.look));
    }
    faces.emplace_back(info);
  }
  return gd::Array(faces);
}

}  // namespace

void bind_tile_queries(gd::ClassBinder& binder) {
  binder.method<&get_tile_names>("get_tile_names", {}, "Returns the tiles' names.");
  binder.method<&has_tile>("has_tile", {"tile"}, "Returns whether it has the tile.");
  binder.method<&get_base_layer>("get_base_layer", {"tile"},
                                 "Returns what a mesh carries in [code]UV2.x[/code] for a tile.");
  binder.method<&get_tile_frame>("get_frame", {"tile"}, "Returns the frame that a tile shows now.");
  binder.method<&get_tile_info>(
      "get_tile_info", {"tile"},
      "Returns a tile's [code]name[/code], [code]frames[/code], [code]frame_ms[/code], "
      "[code]loop_ms[/code], [code]interpolate[/code], [code]loops[/code], [code]phase_ms[/code], "
      "[code]width[/code], [code]height[/code], [code]array[/code], [code]base_layer[/code] and "
      "[code]path[/code], and its [code]frame[/code], [code]average[/code] color and "
      "[code]class[/code] now.");
  binder.method<&get_tile_report>("get_report", {},
                                  "Returns [method get_tile_info] for every tile.");
  binder.method<&get_tile_summary>("get_summary", {},
                                   "Returns one line that counts the tiles on each path.");
  binder.method<&get_node_names>("get_node_names", {},
                                 "Returns the names of a Luanti game's nodes.");
  binder.method<&get_node_faces>(
      "get_node_faces", {"node", {"list", "tiles"}},
      "Returns a dictionary for each of a Luanti node's faces, in the order +Y -Y +X -X +Z -Z: its "
      "[code]tile[/code], [code]path[/code], [code]base_layer[/code], [code]material[/code] and "
      "[code]far_material[/code]. It is empty for a face with no tile. [param list] can also be "
      "[code]overlay_tiles[/code] or [code]special_tiles[/code].");
}

}  // namespace tactus::godot
