#include "runtime/handles.hpp"
#include "tactus/flipbook/layer_table.hpp"
#include "tactus/flipbook/tile_set.hpp"

using namespace tactus;
using namespace tactus::capi;

struct tactus_tile_set {
  TileSet set;
};

namespace {

static_assert(TACTUS_PATH_UNTOUCHED == static_cast<int>(TilePath::untouched));
static_assert(TACTUS_MAP_SPECULAR == static_cast<int>(TileMap::specular));

const TileSet& tile_set_of(const tactus_tile_set* handle) {
  return require(handle, "the tile set").set;
}

const Tile& tile_of(const tactus_tile_set* set, std::size_t tile) {
  return require_item(tile_set_of(set).tiles(), tile, "tile");
}

const TileArray& array_of(const tactus_tile_set* set, std::size_t array) {
  return require_item(tile_set_of(set).arrays(), array, "array");
}

const TileNode& node_of(const tactus_tile_set* set, std::size_t node) {
  return require_item(tile_set_of(set).nodes(), node, "node");
}

TileMap map_from_c(std::int64_t map) {
  return require_choice(map, TileMap::specular, "a map");
}

tactus_size size_to_c(PictureSize size) {
  return {size.width, size.height};
}

tactus_rgba rgba_to_c(Rgba color) {
  return {color.r, color.g, color.b, color.a};
}

template <typename Item>
std::int64_t index_among(std::span<const Item> items, const Item* found) {
  return found != nullptr ? found - items.data() : -1;
}

}  // namespace

tactus_status tactus_tile_set_create(const tactus_pack* pack, tactus_tile_set** set) {
  return create(set, [&] { return tactus_tile_set{take(TileSet::from_pack(pack_of(pack)))}; });
}

void tactus_tile_set_free(tactus_tile_set* set) {
  delete set;
}

tactus_status tactus_tile_set_describe(const tactus_tile_set* set, tactus_tile_set_info* info) {
  return guard([&] {
    const TileSet& own = tile_set_of(set);
    write(info, {.tile_count = own.tiles().size(),
                 .array_count = own.arrays().size(),
                 .node_count = own.nodes().size()});
  });
}

tactus_status tactus_tile_look_path(const tactus_tile_look* look, int32_t animates_liquids,
                                    int64_t* path) {
  return guard(
      [&] { result(path) = to_c(from_c(require(look, "the look")).path(animates_liquids != 0)); });
}

tactus_status tactus_tile_set_find_tile(const tactus_tile_set* set, const char* name,
                                        int64_t* tile) {
  return guard([&] {
    const TileSet& own = tile_set_of(set);
    result(tile) = index_among(own.tiles(), own.find_tile(require_text(name, "the name")));
  });
}

tactus_status tactus_tile_set_tile(const tactus_tile_set* set, size_t tile, tactus_tile* info) {
  return guard([&] {
    const Tile& own = tile_of(set, tile);
    write(info, {.name = text_to_c(own.name),
                 .frame_count = own.frames.size(),
                 .flipbook = reinterpret_cast<const tactus_flipbook*>(&own.flipbook),
                 .look = to_c(own.look),
                 .array = own.array,
                 .base_layer = own.base_layer});
  });
}

tactus_status tactus_tile_set_frame(const tactus_tile_set* set, size_t tile, size_t frame,
                                    tactus_tile_frame* info) {
  return guard([&] {
    const Tile& own = tile_of(set, tile);
    const TileFrame& found = require_item(own.frames, frame, "frame");
    const auto& [color, normal, specular] = found.pictures;
    write(info, {.pictures = {index_to_c(color), index_to_c(normal), index_to_c(specular)},
                 .array = own.array_of(static_cast<std::uint32_t>(frame)),
                 .layer = own.layer_of(static_cast<std::uint32_t>(frame)),
                 .average = rgba_to_c(found.average),
                 .material_class = found.material_class});
  });
}

tactus_status tactus_tile_set_picture(const tactus_tile_set* set, size_t tile, size_t frame,
                                      int64_t map, tactus_picture* picture) {
  return guard([&] {
    const TileFrame& found = require_item(tile_of(set, tile).frames, frame, "frame");
    const Picture& own = tile_set_of(set).picture(found, map_from_c(map));
    result(picture) = {size_to_c(own.size), same_layout<const tactus_rgba>(own.pixels.data())};
  });
}

tactus_status tactus_tile_set_shown_pixels(const tactus_tile_set* set, size_t tile,
                                           const tactus_shown_frame* shown, tactus_rgba* pixels,
                                           size_t* count) {
  return guard([&] {
    const Tile& own = tile_of(set, tile);
    const auto [frame, next, mixed_ms, frame_ms, elapsed_ms] = require(shown, "the shown frame");
    require_index(std::max(frame, next), own.frames.size(), "frame");
    if (mixed_ms > frame_ms) {
      throw Failure{TACTUS_BAD_ARGUMENT, "a frame cannot mix for longer than it lasts"};
    }
    const Picture picture =
        tile_set_of(set).shown_picture(own, {frame, next, mixed_ms, frame_ms, elapsed_ms});
    write_list(pixels, count, picture.pixels, rgba_to_c);
  });
}

tactus_status tactus_tile_set_array(const tactus_tile_set* set, size_t array,
                                    tactus_tile_array* info) {
  return guard([&] {
    const TileArray& own = array_of(set, array);
    const auto& [color, normal, specular] = own.sizes;
    write(info, {.layer_count = own.layers.size(),
                 .sizes = {size_to_c(color), size_to_c(normal), size_to_c(specular)},
                 .has_alpha = to_c(own.has_alpha)});
  });
}

tactus_status tactus_tile_set_layers(const tactus_tile_set* set, size_t array,
                                     tactus_tile_layer* layers, size_t* count) {
  return guard([&] {
    write_list(layers, count, array_of(set, array).layers, [](const TileArray::Layer& layer) {
      return tactus_tile_layer{layer.tile, layer.frame};
    });
  });
}

tactus_status tactus_tile_set_layer_pixels(const tactus_tile_set* set, size_t array, size_t layer,
                                           int64_t map, tactus_rgba* pixels, size_t* count) {
  return guard([&] {
    const TileArray& own = array_of(set, array);
    require_index(layer, own.layers.size(), "layer");
    write_list(pixels, count, tile_set_of(set).layer_picture(own, layer, map_from_c(map)).pixels,
               rgba_to_c);
  });
}

tactus_status tactus_tile_set_layer_table(const tactus_tile_set* set, size_t array,
                                          int32_t animates_liquids, tactus_size* size,
                                          float* floats, size_t* count) {
  return guard([&] {
    const LayerTable table =
        layer_table(tile_set_of(set), array_of(set, array), animates_liquids != 0);
    result(size) = size_to_c(table.size);
    float* place = require_room(floats, count, 4 * table.texels.size()).data();
    for (const std::array<float, 4>& texel : table.texels) {
      place = std::ranges::copy(texel, place).out;
    }
  });
}

tactus_status tactus_tile_set_find_node(const tactus_tile_set* set, const char* name,
                                        int64_t* node) {
  return guard([&] {
    const TileSet& own = tile_set_of(set);
    result(node) = index_among(own.nodes(), own.find_node(require_text(name, "the name")));
  });
}

tactus_status tactus_tile_set_node_name(const tactus_tile_set* set, size_t node,
                                        tactus_text* name) {
  return guard([&] { result(name) = text_to_c(node_of(set, node).name); });
}

tactus_status tactus_tile_set_node_faces(const tactus_tile_set* set, size_t node, int64_t list,
                                         tactus_tile_face* faces, size_t* count) {
  return guard([&] {
    const auto chosen = require_choice<std::size_t>(list, TACTUS_FACES_SPECIAL, "a list of faces");
    write_list(faces, count, node_of(set, node).faces[chosen], [](const TileNode::Face& face) {
      return tactus_tile_face{index_to_c(face.tile), to_c(face.look)};
    });
  });
}
