#include <map>
#include <tuple>

#include "flipbook/tile_set_data.hpp"
#include "math/text.hpp"
#include "tactus/flipbook/limits.hpp"

namespace tactus::detail {
namespace {

class Placer {
 public:
  explicit Placer(TileSetData& data) : data_(data) {
    for (const Picture& picture : data.pictures) {
      has_alpha_.push_back(
          std::ranges::any_of(picture.pixels, [](const Rgba& pixel) { return pixel.a != 255; }));
    }
  }

  void place(std::uint32_t index) {
    Tile& tile = data_.tiles[index];
    const std::uint32_t count = tile.flipbook.frame_count();
    const bool has_alpha = std::ranges::any_of(
        tile.frames, [&](const TileFrame& frame) { return has_alpha_[*frame.pictures.front()]; });
    if (count > data_.layers_per_array) {
      place_long(index, has_alpha);
      return;
    }
    tile.array = array_with_room(tile, has_alpha);
    tile.base_layer = static_cast<std::uint32_t>(data_.arrays[tile.array].layers.size());
    tile.frames_per_array = count;
    TileArray& array = data_.arrays[tile.array];
    for (std::uint32_t frame = 0; frame < count; ++frame) {
      array.layers.push_back({index, frame});
    }
    make_room(array, tile);
  }

 private:
  /// Width, height and alpha.
  using Group = std::tuple<std::uint32_t, std::uint32_t, bool>;

  std::uint32_t array_with_room(const Tile& tile, bool has_alpha) {
    const PictureSize size = data_.pictures[*tile.frames.front().pictures.front()].size;
    std::vector<std::uint32_t>& open = open_[{size.width, size.height, has_alpha}];
    const auto room_in = [&](std::uint32_t array) {
      return data_.layers_per_array - data_.arrays[array].layers.size();
    };
    std::erase_if(open, [&](std::uint32_t array) { return room_in(array) == 0; });
    for (const std::uint32_t array : open) {
      if (room_in(array) >= tile.frames.size()) {
        return array;
      }
    }
    open.push_back(static_cast<std::uint32_t>(data_.arrays.size()));
    data_.arrays.push_back({.has_alpha = has_alpha});
    return open.back();
  }

  /// It gets arrays of its own. If it mixes, each ends with the frame that it mixes into last.
  void place_long(std::uint32_t index, bool has_alpha) {
    Tile& tile = data_.tiles[index];
    const std::uint32_t count = tile.flipbook.frame_count();
    const std::uint32_t overlap = tile.flipbook.options().mixing == FrameMixing::none ? 0 : 1;
    tile.array = static_cast<std::uint32_t>(data_.arrays.size());
    tile.frames_per_array = data_.layers_per_array - overlap;
    TileArray blank{.has_alpha = has_alpha};
    make_room(blank, tile);
    for (std::uint32_t first = 0; first < count; first += tile.frames_per_array) {
      TileArray& array = data_.arrays.emplace_back(blank);
      const std::uint32_t end = std::min(first + tile.frames_per_array, count) + overlap;
      for (std::uint32_t frame = first; frame < end; ++frame) {
        array.layers.push_back({index, frame % count});
      }
    }
  }

  void make_room(TileArray& array, const Tile& tile) const {
    for (const TileFrame& frame : tile.frames) {
      for (std::size_t map = 0; map < tile_maps.size(); ++map) {
        if (const std::optional<std::uint32_t> picture = frame.pictures[map]) {
          const PictureSize needed = data_.pictures[*picture].size;
          PictureSize& size = array.sizes[map];
          size = {std::max(size.width, needed.width), std::max(size.height, needed.height)};
        }
      }
    }
  }

  TileSetData& data_;
  std::vector<bool> has_alpha_;
  std::map<Group, std::vector<std::uint32_t>> open_;
};

}  // namespace

Result<void> place_tiles(TileSetData& data) {
  Placer placer(data);
  for (std::uint32_t index = 0; index < data.tiles.size(); ++index) {
    placer.place(index);
  }
  std::uint64_t pixels = 0;
  for (const TileArray& array : data.arrays) {
    for (const PictureSize& size : array.sizes) {
      pixels += size.area() * array.layers.size();
    }
  }
  if (pixels > limits::pixels_per_tile_set) {
    return fail(over_limit(pixels, "pixels in its arrays", limits::pixels_per_tile_set));
  }
  return {};
}

}  // namespace tactus::detail
