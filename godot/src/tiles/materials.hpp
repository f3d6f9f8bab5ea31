#pragma once

#include <map>
#include <string>

#include "tiles/textures.hpp"

namespace tactus::godot {

/// The materials of a tile set. Each has a shader with only the parts that it needs.
class TileMaterials {
 public:
  TileMaterials(TileSet set, TileDrawing drawing)
      : textures(std::make_shared<TileTextures>(std::move(set), drawing)) {}

  /// For an array, on that path, and otherwise for the one tile.
  gd::ShaderMaterial near(const Tile& tile, const TileLook& look);

  /// Always for an array.
  gd::ShaderMaterial far(const Tile& tile, const TileLook& look);

  /// A new material like one of the above. It throws for any other.
  gd::ShaderMaterial cracked(const gd::Material& original, const gd::Texture2D& crack);

  /// A uniform of every material, now and later.
  void set_uniform(const std::string& name, const gd::Variant& value);

  std::shared_ptr<TileTextures> textures;

 private:
  struct Options {
    const Tile* tile = nullptr;
    TileLook look;
    TilePath path = TilePath::array;
    bool is_far = false;
    bool is_cracked = false;
  };

  struct Shared {
    Options options;
    gd::ShaderMaterial material;
  };

  gd::ShaderMaterial shared(Options options);
  gd::ShaderMaterial make(const Options& options);
  [[nodiscard]] std::string defines_for(const Options& options) const;

  std::map<std::string, Shared> shared_;
  std::map<std::string, gd::Variant> uniforms_;
};

}  // namespace tactus::godot
