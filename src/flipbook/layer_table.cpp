#include "tactus/flipbook/layer_table.hpp"

#include <algorithm>

namespace tactus {
namespace {

// godot/addon/tiles/tile.gdshaderinc has these too.
constexpr std::uint32_t slots_per_row = 256;
constexpr std::uint32_t texels_per_slot = 3;
constexpr std::uint32_t flag_even = 1;
constexpr std::uint32_t flag_loops = 2;
constexpr std::uint32_t flag_mixes = 4;
constexpr std::uint32_t flag_mixes_alpha = 8;

using Texel = std::array<float, 4>;

Texel texel_of(std::uint32_t x, std::uint32_t y, std::uint32_t z, std::uint32_t w) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z),
          static_cast<float>(w)};
}

std::uint32_t flags_of(const Flipbook& flipbook) {
  const FlipbookOptions& options = flipbook.options();
  return (flipbook.is_even() ? flag_even : 0) | (options.loops ? flag_loops : 0) |
         (options.mixing != FrameMixing::none ? flag_mixes : 0) |
         (options.mixing == FrameMixing::color_and_alpha ? flag_mixes_alpha : 0);
}

/// Only a base layer animates: a mesh that names any other layer shows that frame, still.
void add_slot(LayerTable& table, const Tile& tile, std::uint32_t frame, bool animate_liquids) {
  const Flipbook& flipbook = tile.flipbook;
  const bool moves = frame == 0 && tile.look.path(animate_liquids) != TilePath::untouched;
  table.texels.push_back(texel_of(moves ? flipbook.frame_count() : 1, flipbook.loop_ms(),
                                  flipbook.options().phase_ms, tile.frames_per_array));
  table.texels.push_back(texel_of(flipbook.start_ms(frame), flipbook.frame_ms(frame),
                                  flags_of(flipbook), tile.frames[frame].material_class));
  const Rgba average = tile.frames[frame].average;
  table.texels.push_back(texel_of(average.r, average.g, average.b, average.a));
}

}  // namespace

LayerTable layer_table(const TileSet& set, const TileArray& array, bool animate_liquids) {
  LayerTable table;
  if (const Tile& first = set.tiles()[array.layers.front().tile]; first.spans_arrays()) {
    for (std::uint32_t frame = 0; frame < first.frames.size(); ++frame) {
      add_slot(table, first, frame, animate_liquids);
    }
  } else {
    for (const auto [tile, frame] : array.layers) {
      add_slot(table, set.tiles()[tile], frame, animate_liquids);
    }
  }
  const auto slots = static_cast<std::uint32_t>(table.texels.size() / texels_per_slot);
  table.size = {std::min(slots, slots_per_row) * texels_per_slot,
                (slots + slots_per_row - 1) / slots_per_row};
  table.texels.resize(std::size_t{table.size.width} * table.size.height);
  return table;
}

}  // namespace tactus
