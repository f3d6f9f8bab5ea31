#include "tiles/tiles.hpp"

#include "tiles/clock_node.hpp"
#include "tiles/display.hpp"
#include "tiles/tile_baker.hpp"
#include "tiles/tile_texture.hpp"

namespace tactus::godot {

void bind_tiles() {
  TileDisplay::declare_uniform();
  TileSetResource::bind();
  TileClockNode::bind();
  TileTexture::bind();
  TileBaker::bind();
}

gd::Resource load_tile_set(const gd::PackedByteArray& file) {
  const auto set = gd::construct<gd::Instance<TileSetResource>>();
  set->set_bytes(file);
  static_cast<void>(set->require_set());
  return gd::Variant(set).as<gd::Resource>();
}

}  // namespace tactus::godot
