#include "tiles/textures.hpp"

#include <algorithm>

#include "tiles/display.hpp"
#include "tiles/images.hpp"

namespace tactus::godot {
namespace {

const gd::StringName& uniform_of(TileMap map, bool is_next) {
  static const std::array names{
      gd::ConstantName("tile_color"),       gd::ConstantName("tile_normal"),
      gd::ConstantName("tile_specular"),    gd::ConstantName("tile_next_color"),
      gd::ConstantName("tile_next_normal"), gd::ConstantName("tile_next_specular")};
  return names[static_cast<std::size_t>(map) + (is_next ? tile_maps.size() : 0)];
}

template <typename Map, typename Make>
const auto& cached(Map& cache, const typename Map::key_type& key, Make make) {
  const auto found = cache.find(key);
  return found != cache.end() ? found->second : cache.emplace(key, make()).first->second;
}

gd::ImageTexture texture_of(const gd::Image& image) {
  auto texture = gd::construct<gd::ImageTexture>();
  texture.set_image(image);
  return texture;
}

}  // namespace

bool has_map(const Tile& tile, TileMap map) {
  return std::ranges::any_of(tile.frames, [&](const TileFrame& frame) {
    return frame.pictures[static_cast<std::size_t>(map)].has_value();
  });
}

gd::Image TileTextures::image_for(const Picture& picture, TileMap map) const {
  return map == TileMap::color ? color_image(picture, drawing_.is_filtered)
                               : image_with_mipmaps(picture);
}

const gd::Texture2DArray& TileTextures::array(std::uint32_t index, TileMap map) {
  return cached(arrays_, {index, map}, [&] {
    const TileArray& layout = set_.arrays()[index];
    std::vector<gd::Variant> images;
    if (layout.size_of(map).area() == 0) {
      images.emplace_back(image_for(set_.picture({}, map), map));
    } else {
      for (std::size_t layer = 0; layer < layout.layers.size(); ++layer) {
        images.emplace_back(image_for(set_.layer_picture(layout, layer, map), map));
      }
    }
    auto texture = gd::construct<gd::Texture2DArray>();
    texture.create_from_images(gd::Array(images));
    return texture;
  });
}

const gd::ImageTexture& TileTextures::single(const TileFrame& frame, TileMap map) {
  const Picture& picture = set_.picture(frame, map);
  return cached(singles_, {&picture, map}, [&] { return texture_of(image_for(picture, map)); });
}

const gd::ImageTexture& TileTextures::table(std::uint32_t index) {
  return cached(tables_, index, [&] {
    return texture_of(
        table_image(layer_table(set_, set_.arrays()[index], drawing_.animates_liquids)));
  });
}

void TileTextures::show_array(const gd::ShaderMaterial& material, std::uint32_t index) {
  for (const TileMap map : tile_maps) {
    material.set_shader_parameter(uniform_of(map, false), array(index, map));
  }
}

void TileTextures::show_frame(const gd::ShaderMaterial& material, const Tile& tile,
                              const ShownFrame& shown, bool has_all_maps) {
  for (const TileMap map : std::span(tile_maps).first(has_all_maps ? tile_maps.size() : 1)) {
    material.set_shader_parameter(uniform_of(map, false), single(tile.frames[shown.frame], map));
    if (tile.flipbook.options().mixing != FrameMixing::none) {
      material.set_shader_parameter(uniform_of(map, true), single(tile.frames[shown.next], map));
    }
  }
}

void TileTextures::bind_arrays(const Tile& tile, const gd::ShaderMaterial& material) {
  const std::weak_ptr<const void> binding = TileDisplay::instance().begin_binding(material);
  material.set_shader_parameter("tile_table", table(tile.array));
  if (!tile.spans_arrays() || tile.look.path(drawing_.animates_liquids) == TilePath::untouched) {
    show_array(material, tile.array);
    return;
  }
  const auto show = [self = shared_from_this(), &tile, bound = UINT32_MAX](
                        const gd::Handle& target, const ShownFrame& shown) mutable {
    if (std::exchange(bound, tile.array_of(shown.frame)) != tile.array_of(shown.frame)) {
      self->show_array(gd::ShaderMaterial(target.pointer()), bound);
    }
  };
  TileDisplay::instance().subscribe({tile.flipbook, {}, binding, material.id(), show});
}

void TileTextures::bind_single_images(const Tile& tile, const gd::Material& material, bool moves) {
  TileDisplay::Subscriber subscriber{.flipbook = moves ? tile.flipbook : Flipbook(),
                                     .owner = TileDisplay::instance().begin_binding(material),
                                     .target = material.id()};
  if (const auto shaded = material.as<gd::ShaderMaterial>()) {
    shaded.set_shader_parameter("tile_table", table(tile.array));
    shaded.set_shader_parameter("tile_base_layer", static_cast<double>(tile.base_layer));
    // Companions that it lacks are neutral, and need setting only this once.
    show_frame(shaded, tile, {}, true);
    const bool has_companions = has_map(tile, TileMap::normal) || has_map(tile, TileMap::specular);
    subscriber.show = [self = shared_from_this(), &tile, has_companions](const gd::Handle& target,
                                                                         const ShownFrame& shown) {
      self->show_frame(gd::ShaderMaterial(target.pointer()), tile, shown, has_companions);
    };
  } else {
    subscriber.show = [self = shared_from_this(), &tile](const gd::Handle& target,
                                                         const ShownFrame& shown) {
      gd::Object(target.pointer())
          .set("albedo_texture", self->single(tile.frames[shown.frame], TileMap::color));
    };
  }
  TileDisplay::instance().subscribe(std::move(subscriber));
}

}  // namespace tactus::godot
