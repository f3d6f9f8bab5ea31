#include "tiles/tiles.hpp"

#include <algorithm>

#include "pack/format/container.hpp"
#include "tiles/clock_node.hpp"
#include "tiles/stage.hpp"
#include "tiles/tile_baker.hpp"
#include "tiles/tile_texture.hpp"

namespace tactus::godot {

void bind_tiles() {
  TileStage::declare_uniform();
  TileSetResource::bind();
  TileClockNode::bind();
  TileTexture::bind();
  TileBaker::bind();
}

bool is_tile_pack(const gd::PackedByteArray& file) {
  const auto sections = detail::read_container(file.items());
  const auto has = [&](detail::SectionKind kind) {
    return std::ranges::find(*sections, kind, &detail::SectionView::kind) != sections->end();
  };
  return sections && has(detail::flipbook_section) && !has(detail::clip_section);
}

gd::Resource load_tile_set(const gd::PackedByteArray& file) {
  const auto set = gd::construct<gd::Instance<TileSetResource>>();
  set->set_bytes(file);
  static_cast<void>(set->require_set());
  return gd::Variant(set).as<gd::Resource>();
}

}  // namespace tactus::godot
