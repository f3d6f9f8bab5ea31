#pragma once

#include "tactus/bake/tiles.hpp"
#include "tactus/import/tile_importer.hpp"
#include "tiles/tile_set_resource.hpp"

namespace tactus::godot {

/// TactusTileBaker: it gathers files and images in memory, and bakes them.
class TileBaker : public gd::Extends<gd::RefCounted> {
 public:
  static constexpr const char* class_name = "TactusTileBaker";
  static void bind();

 private:
  void add_file(const gd::String& name, const gd::PackedByteArray& bytes);
  void add_image(const gd::String& name, const gd::Image& image);
  void add_strip(const gd::String& image, const gd::Dictionary& options);
  void configure_tile(const std::string& tile, const gd::Dictionary& settings);
  gd::Instance<TileSetResource> bake(const gd::Dictionary& options);

  [[nodiscard]] gd::PackedStringArray errors() const { return gd::PackedStringArray(errors_); }
  [[nodiscard]] gd::PackedStringArray warnings() const { return gd::PackedStringArray(warnings_); }

  TileImporter importer_;
  std::vector<std::pair<std::string, source::TileSettings>> settings_;
  std::vector<std::string> errors_;
  std::vector<std::string> warnings_;
};

}  // namespace tactus::godot
