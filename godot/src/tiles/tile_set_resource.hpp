#pragma once

#include <memory>

#include "bind/class_binder.hpp"
#include "tactus/flipbook/frame_watch.hpp"
#include "tiles/materials.hpp"

namespace tactus::godot {

/// TactusTileSet: a pack's tiles, with their textures and materials.
class TileSetResource : public gd::Extends<gd::Resource> {
 public:
  static constexpr const char* class_name = "TactusTileSet";
  static void bind();

  [[nodiscard]] std::string describe() const override;

  /// Null if it has none, or a damaged one.
  [[nodiscard]] const TileSet* set() const { return set_ ? &*set_ : nullptr; }

  /// These throw why there is none.
  [[nodiscard]] const TileSet& require_set() const;
  [[nodiscard]] const Tile& require_tile(const std::string& name) const;
  TileMaterials& materials();

  [[nodiscard]] TilePath path_of(const TileLook& look) const {
    return look.path(drawing_.animates_liquids);
  }

  [[nodiscard]] bool animates_liquids() const { return drawing_.animates_liquids; }

  /// Bytes that cannot be read are kept all the same.
  [[nodiscard]] gd::PackedByteArray bytes() const { return bytes_; }
  void set_bytes(const gd::PackedByteArray& bytes);

 private:
  struct Changes {
    FrameWatch watch;

    /// By the watch's ids.
    std::vector<const Tile*> tiles;
  };

  void start_again();
  gd::Dictionary take_changed_frames();

  void set_animates_liquids(bool animates);
  [[nodiscard]] bool is_filtered() const { return drawing_.is_filtered; }
  void set_filtered(bool is_filtered);
  void set_far_fade(const gd::Vector2& distances);

  gd::PackedByteArray bytes_;
  Result<TileSet> set_ = fail("it is empty: load a .tactus file, or use a TactusTileBaker");
  TileDrawing drawing_;
  gd::Vector2 far_fade_{48, 160};
  std::unique_ptr<TileMaterials> materials_;
  std::optional<Changes> changes_;
};

/// The methods that only ask, in tile_set_queries.cpp.
void bind_tile_queries(gd::ClassBinder& binder);

}  // namespace tactus::godot
