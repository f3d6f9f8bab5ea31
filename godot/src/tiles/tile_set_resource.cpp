#include "tiles/tile_set_resource.hpp"

#include <algorithm>

#include "errors.hpp"
#include "tactus/io/file.hpp"
#include "tiles/display.hpp"

namespace tactus::godot {
namespace {

bool save_tile_pack(TileSetResource& resource, const gd::String& path) {
  static_cast<void>(resource.require_set());
  const std::string file = gd::ProjectSettings::singleton().globalize_path(path).text();
  or_refuse(write_file(path_of(file), resource.bytes().items()));
  return true;
}

gd::ShaderMaterial get_near_material(TileSetResource& resource, const std::string& name) {
  const Tile& tile = resource.require_tile(name);
  return resource.materials().near(tile, tile.look);
}

gd::ShaderMaterial get_far_material(TileSetResource& resource, const std::string& name) {
  const Tile& tile = resource.require_tile(name);
  return resource.materials().far(tile, tile.look);
}

gd::ShaderMaterial make_cracked_material(TileSetResource& resource, const gd::Material& material,
                                         const gd::Texture2D& crack) {
  return resource.materials().cracked(material, crack);
}

void bind_array_material(TileSetResource& resource, const std::string& name,
                         const gd::ShaderMaterial& material) {
  if (!material) {
    refuse("it needs a ShaderMaterial");
  }
  resource.materials().textures->bind_arrays(resource.require_tile(name), material);
}

void bind_single_image_material(TileSetResource& resource, const std::string& name,
                                const gd::Material& material) {
  if (!material || !(material.is_class("ShaderMaterial") || material.is_class("BaseMaterial3D"))) {
    refuse("it needs a ShaderMaterial or a BaseMaterial3D");
  }
  resource.materials().textures->bind_single_images(resource.require_tile(name), material, true);
}

gd::Texture2D get_frame_texture(TileSetResource& resource, const std::string& name,
                                std::int64_t frame, std::int64_t map) {
  const Tile& tile = resource.require_tile(name);
  if (frame < 0 || frame >= std::ssize(tile.frames) || map < 0 || map >= std::ssize(tile_maps)) {
    refuse("tile ", quote(name), " has no frame ", frame, " with a map ", map);
  }
  const gd::Variant texture = resource.materials().textures->single(
      tile.frames[static_cast<std::size_t>(frame)], static_cast<TileMap>(map));
  return texture.as<gd::Texture2D>();
}

void bind_tile_materials(gd::ClassBinder& binder) {
  binder.method<&get_near_material>(
      "get_material", {"tile"},
      "Returns the shared material that draws a tile. Tiles that are drawn from the same texture "
      "array share it, so their faces can be one surface: put [method get_base_layer] in "
      "[code]UV2.x[/code]. [code]UV2.y[/code] is a phase, as a share of the loop, and normally 0.");
  binder.method<&get_far_material>(
      "get_far_material", {"tile"},
      "Returns a shared material for distant faces, which fades towards the frame's average "
      "color. It draws from the array whatever the tile's path, so it needs [code]UV2[/code].");
  binder.method<&make_cracked_material>(
      "make_cracked_material", {"material", "crack"},
      "Returns a new material like one of this set's, which keeps animating under a crack. "
      "[param crack] is a vertical strip of square stages. Choose one with the shader parameter "
      "[code]tile_crack_stage[/code].");
  binder.method<&bind_array_material>(
      "bind_array_material", {"tile", "material"},
      "Gives the tile's array to a material whose shader includes [code]tile.gdshaderinc[/code].");
  binder.method<&bind_single_image_material>(
      "bind_single_image_material", {"tile", "material"},
      "Sets a material's textures now and whenever the tile's frame changes: "
      "[code]tile_color[/code] and its companions on a [ShaderMaterial], or the albedo of a "
      "[BaseMaterial3D]. It lasts as long as the material does.");
  binder.method<&get_frame_texture>("get_frame_texture", {"tile", "frame", {"map", 0}},
                                    "Returns one frame as a still texture. See [enum Map].");
}

}  // namespace

std::string TileSetResource::describe() const {
  const std::string path = self().get_path().text();
  return path.empty() ? Extension::describe() : path;
}

const TileSet& TileSetResource::require_set() const {
  if (!set_) {
    refuse(set_.error().message);
  }
  return *set_;
}

const Tile& TileSetResource::require_tile(const std::string& name) const {
  const Tile* tile = require_set().find_tile(name);
  if (tile == nullptr) {
    refuse("there is no tile named ", quote(name));
  }
  return *tile;
}

TileMaterials& TileSetResource::materials() {
  if (!materials_) {
    materials_ = std::make_unique<TileMaterials>(require_set(), drawing_);
    set_far_fade(far_fade_);
  }
  return *materials_;
}

void TileSetResource::set_bytes(const gd::PackedByteArray& bytes) {
  bytes_ = gd::PackedByteArray(bytes.items());
  set_ = Pack::from_bytes(bytes_.items()).and_then(TileSet::from_pack);
  start_again();
}

void TileSetResource::set_animates_liquids(bool animates) {
  if (std::exchange(drawing_.animates_liquids, animates) != animates) {
    start_again();
  }
}

void TileSetResource::set_filtered(bool is_filtered) {
  if (std::exchange(drawing_.is_filtered, is_filtered) != is_filtered) {
    start_again();
  }
}

void TileSetResource::set_far_fade(const gd::Vector2& distances) {
  far_fade_ = distances;
  if (materials_) {
    // smoothstep() is undefined unless its edges are in order.
    const float end = std::max(distances.y, distances.x + 0.01F);
    materials_->set_uniform("tile_far_fade", gd::Vector2{distances.x, end});
  }
}

void TileSetResource::start_again() {
  materials_.reset();
  changes_.reset();
  self().emit_changed();
}

gd::Dictionary TileSetResource::take_changed_frames() {
  if (!changes_) {
    const std::span<const Tile> tiles = require_set().tiles();
    Changes& changes = changes_.emplace();
    for (const Tile& tile : tiles) {
      if (tile.frames.size() > 1 && path_of(tile.look) != TilePath::untouched) {
        changes.watch.add(tile.flipbook);
        changes.tiles.push_back(&tile);
      }
    }
  }
  gd::Dictionary frames;
  for (const auto& [id, shown] : changes_->watch.update(TileDisplay::instance().now())) {
    frames.set(changes_->tiles[id]->name, std::int64_t{shown.frame});
  }
  return frames;
}

void TileSetResource::bind() {
  using Self = TileSetResource;
  auto binder = gd::ClassBinder::add<Self>(
      "Animated textures for voxel and tile games.",
      "A [code].tactus[/code] file of tiles loads as one, and a [TactusTileBaker] makes one at run "
      "time. Its materials show the time of the [TactusTileClock].");
  binder.constant("Map", "MAP_COLOR", 0, "The frame itself.");
  binder.constant("Map", "MAP_NORMAL", 1, "Its LabPBR [code]_n[/code].");
  binder.constant("Map", "MAP_SPECULAR", 2,
                  "Its LabPBR [code]_s[/code], where no emission is 0 and not 255.");
  binder.property<&Self::bytes, &Self::set_bytes>(
      "pack", "The bytes of a [code].tactus[/code] file.", gd::hidden);
  binder.property<&Self::animates_liquids, &Self::set_animates_liquids>(
      "animate_liquids",
      "Puts liquids on the single-image path. Otherwise they stay on their first frame, for a "
      "shader of your own. After changing it, ask for materials again.");
  binder.property<&Self::is_filtered, &Self::set_filtered>(
      "linear_filter", "Smooths the pixels. After changing it, ask for materials again.");
  binder.property<&Self::far_fade_, &Self::set_far_fade>(
      "far_fade", "The distances at which far materials begin and end their fade.");
  binder.method<&Self::take_changed_frames>(
      "take_changed_frames", {},
      "Returns the frame of each animated tile whose frame has changed since the last call, by "
      "name. It is for drawing of your own: this set's materials do not need it.");
  binder.method<&save_tile_pack>(
      "save_pack", {"path"},
      "Writes a [code].tactus[/code] file. Returns whether it succeeded; if not, an existing file "
      "is left as it was.");
  bind_tile_materials(binder);
  bind_tile_queries(binder);
}

}  // namespace tactus::godot
