#include "tiles/materials.hpp"

#include <algorithm>
#include <mutex>

#include "errors.hpp"

namespace tactus::godot {
namespace {

std::string shader_file(TileLook::Alpha alpha) {
  constexpr std::array names{"opaque", "scissor", "blend"};
  return words("res://addons/tactus/tiles/tile_", names[static_cast<std::size_t>(alpha)],
               ".gdshader");
}

/// Compiling is slow, so all sets share a shader for as long as any material has it.
gd::Shader shader_with(const std::string& defines, const std::string& file) {
  static std::mutex mutex;
  static std::map<std::string, gd::ObjectId> made;
  const std::scoped_lock lock(mutex);
  gd::ObjectId& id = made[defines + file];
  if (auto living = gd::Handle(id).as<gd::Shader>()) {
    return living;
  }
  const auto plain = gd::ResourceLoader::singleton().load(file).as<gd::Shader>();
  if (!plain) {
    refuse(file, " is missing; enable the Tactus plugin before exporting");
  }
  auto shader = gd::construct<gd::Shader>();
  shader.set_code(defines + plain.get_code().text());
  id = shader.id();
  return shader;
}

bool is_mixed(const Tile& tile) {
  return tile.flipbook.options().mixing != FrameMixing::none;
}

}  // namespace

gd::ShaderMaterial TileMaterials::near(const Tile& tile, const TileLook& look) {
  return shared({&tile, look, look.path(textures->drawing().animates_liquids)});
}

gd::ShaderMaterial TileMaterials::far(const Tile& tile, const TileLook& look) {
  return shared({.tile = &tile,
                 .look = {.alpha = look.alpha, .double_sided = look.double_sided},
                 .is_far = true});
}

gd::ShaderMaterial TileMaterials::cracked(const gd::Material& original,
                                          const gd::Texture2D& crack) {
  const auto found = std::ranges::find_if(
      shared_, [&](const auto& entry) { return entry.second.material.id() == original.id(); });
  if (found == shared_.end() || !crack) {
    refuse("it needs a material that this set has given, and a texture");
  }
  Options options = found->second.options;
  options.is_cracked = true;
  gd::ShaderMaterial material = make(options);
  material.set_shader_parameter("tile_crack", crack);
  return material;
}

void TileMaterials::set_uniform(const std::string& name, const gd::Variant& value) {
  uniforms_[name] = value;
  for (const auto& entry : shared_) {
    entry.second.material.set_shader_parameter(name, value);
  }
}

gd::ShaderMaterial TileMaterials::shared(Options options) {
  const Tile& tile = *options.tile;
  TileLook& look = options.look;
  if (!textures->set().arrays()[tile.array].has_alpha) {
    look.alpha = TileLook::Alpha::opaque;
  }
  const std::string key =
      words(tile.array, ' ', options.path == TilePath::array ? 0 : tile.base_layer, ' ',
            to_string(options.path), ' ', static_cast<int>(look.alpha), ' ',
            static_cast<int>(look.waving), ' ', look.double_sided, ' ', options.is_far);
  auto found = shared_.find(key);
  if (found == shared_.end()) {
    found = shared_.emplace(key, Shared{options, make(options)}).first;
  }
  return found->second.material;
}

gd::ShaderMaterial TileMaterials::make(const Options& options) {
  auto material = gd::construct<gd::ShaderMaterial>();
  material.set_shader(shader_with(defines_for(options), shader_file(options.look.alpha)));
  for (const auto& [name, value] : uniforms_) {
    material.set_shader_parameter(name, value);
  }
  if (options.path == TilePath::array) {
    textures->bind_arrays(*options.tile, material);
  } else {
    textures->bind_single_images(*options.tile, material, options.path == TilePath::single_image);
  }
  return material;
}

std::string TileMaterials::defines_for(const Options& options) const {
  const TileSet& set = textures->set();
  const Tile& tile = *options.tile;
  const TileArray& array = set.arrays()[tile.array];
  const bool is_single = options.path != TilePath::array;
  const auto has = [&](TileMap map) {
    return is_single ? has_map(tile, map) : array.size_of(map).area() != 0;
  };
  const bool mixes = is_single ? is_mixed(tile) && options.path != TilePath::untouched
                               : std::ranges::any_of(array.layers, [&](TileArray::Layer layer) {
                                   return is_mixed(set.tiles()[layer.tile]);
                                 });
  std::string defines;
  const auto define_if = [&](bool is_wanted, const std::string& definition) {
    defines += is_wanted ? "#define " + definition + '\n' : "";
  };
  define_if(is_single, "TILE_SINGLE_IMAGE");
  define_if(!mixes, "TILE_NO_MIXING");
  define_if(textures->drawing().is_filtered, "TILE_FILTER filter_linear_mipmap");
  define_if(has(TileMap::normal), "TILE_NORMALS");
  define_if(has(TileMap::specular), "TILE_SPECULAR");
  define_if(options.look.double_sided, "TILE_DOUBLE_SIDED");
  define_if(options.look.waving != TileLook::Waving::none,
            words("TILE_WAVING ", static_cast<int>(options.look.waving)));
  define_if(options.is_far, "TILE_FAR");
  define_if(options.is_cracked, "TILE_CRACKED");
  return defines;
}

}  // namespace tactus::godot
