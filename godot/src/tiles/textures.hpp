#pragma once

#include <map>
#include <memory>

#include "bind/engine.hpp"
#include "tactus/flipbook/tile_set.hpp"

namespace tactus::godot {

struct TileDrawing {
  bool animates_liquids = false;
  bool is_filtered = false;
};

/// A tile set on the graphics card. Each texture is made when it is first needed. A material that
/// follows the clock keeps this alive, and so goes on when the set has been freed.
class TileTextures : public std::enable_shared_from_this<TileTextures> {
 public:
  TileTextures(TileSet set, TileDrawing drawing) : set_(std::move(set)), drawing_(drawing) {}

  [[nodiscard]] const TileSet& set() const { return set_; }
  [[nodiscard]] const TileDrawing& drawing() const { return drawing_; }

  /// An array with no such companion gives one neutral layer.
  const gd::Texture2DArray& array(std::uint32_t index, TileMap map);
  const gd::ImageTexture& single(const TileFrame& frame, TileMap map);

  /// Sets the uniforms of tile.gdshaderinc. A tile that spans arrays has them swapped in turn.
  void bind_arrays(const Tile& tile, const gd::ShaderMaterial& material);

  /// Sets those uniforms, or a BaseMaterial3D's albedo, now and whenever the frame changes.
  void bind_single_images(const Tile& tile, const gd::Material& material, bool moves);

 private:
  const gd::ImageTexture& table(std::uint32_t index);
  [[nodiscard]] gd::Image image_for(const Picture& picture, TileMap map) const;
  void show_array(const gd::ShaderMaterial& material, std::uint32_t index);
  void show_frame(const gd::ShaderMaterial& material, const Tile& tile, const ShownFrame& shown,
                  bool has_all_maps);

  TileSet set_;
  TileDrawing drawing_;
  std::map<std::pair<std::uint32_t, TileMap>, gd::Texture2DArray> arrays_;
  std::map<std::pair<const Picture*, TileMap>, gd::ImageTexture> singles_;
  std::map<std::uint32_t, gd::ImageTexture> tables_;
};

/// Whether any of its frames has that map.
bool has_map(const Tile& tile, TileMap map);

}  // namespace tactus::godot
