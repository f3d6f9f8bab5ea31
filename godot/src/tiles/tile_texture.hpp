#pragma once

#include "tiles/tile_set_resource.hpp"

namespace tactus::godot {

/// TactusTileTexture: it keeps one texture, and uploads each frame into it.
class TileTexture : public gd::Extends<gd::ImageTexture> {
 public:
  static constexpr const char* class_name = "TactusTileTexture";
  static void bind();

 private:
  using SetHandle = gd::Instance<TileSetResource>;

  void follow_tile();
  void show(const ShownFrame& shown);
  void restart();

  void set_tile_set(const SetHandle& resource);
  void set_tile(const std::string& name);
  void set_phase_ms(std::int64_t ms);

  SetHandle resource_;
  std::string name_;
  std::int64_t phase_ms_ = 0;

  /// What it follows. The display drops it when this is replaced.
  std::shared_ptr<const TileSet> followed_;
  const Tile* tile_ = nullptr;

  std::int64_t frame_ = 0;
  PictureSize size_;
  std::optional<std::pair<std::uint32_t, std::uint32_t>> uploaded_;
};

}  // namespace tactus::godot
