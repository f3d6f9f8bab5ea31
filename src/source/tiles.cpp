#include "tactus/source/tiles.hpp"

#include <algorithm>

#include "math/text.hpp"
#include "tactus/flipbook/limits.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::source {
namespace {

void check_tile_picture(const Picture& picture) {
  const auto [width, height] = picture.size;
  if (picture.pixels.size() != picture.size.area()) {
    refuse("a picture of ", width, " x ", height, " has ", picture.pixels.size(), " pixels");
  }
  if (std::max(width, height) > limits::frame_side) {
    refuse("a frame is ", width, " x ", height, "; the limit for a side is ", limits::frame_side);
  }
}

void set_tile_classes(Tile& tile, const std::vector<std::uint32_t>& classes) {
  if (classes.size() != 1 && classes.size() != tile.frames.size()) {
    refuse("it has ", tile.frames.size(), " frames, and ", classes.size(), " classes");
  }
  if (std::ranges::max(classes) > UINT8_MAX) {
    refuse("a class must be from 0 to 255");
  }
  for (std::size_t index = 0; index < tile.frames.size(); ++index) {
    tile.frames[index].material_class = static_cast<std::uint8_t>(classes[index % classes.size()]);
  }
}

void keep_off_the_array(Tiles& tiles, Tile& tile) {
  tile.look.custom = true;
  for (TileNode& node : tiles.nodes) {
    for (std::vector<TileNode::Face>& faces : node.faces) {
      for (TileNode::Face& face : faces) {
        face.look.custom = face.look.custom || face.tile == tile.name;
      }
    }
  }
}

}  // namespace

Result<void> configure_tile(Tiles& tiles, const std::string& name, const TileSettings& settings) {
  const auto tile = std::ranges::find(tiles.tiles, name, &Tile::name);
  if (tile == tiles.tiles.end()) {
    return fail("there is no tile named " + quote(name));
  }
  return catch_input_error([&] {
    if (!settings.classes.empty()) {
      within("tile " + quote(name), [&] { set_tile_classes(*tile, settings.classes); });
    }
    if (settings.single_image) {
      keep_off_the_array(tiles, *tile);
    }
    tile->playback.phase_ms = settings.phase_ms.value_or(tile->playback.phase_ms);
  });
}

Result<void> validate(const Tile& tile) {
  return catch_input_error([&] {
    if (tile.name.empty() || tile.name.size() > limits::name_bytes || !is_utf8(tile.name)) {
      refuse("its name must be from 1 to ", limits::name_bytes, " bytes of UTF-8");
    }
    std::vector<std::uint32_t> frame_ms;
    for (const TileFrame& frame : tile.frames) {
      check_tile_picture(frame.color);
      check_tile_picture(frame.normal);
      check_tile_picture(frame.specular);
      if (frame.color.empty() || frame.color.size != tile.frames.front().color.size) {
        refuse("frame ", frame_ms.size(), " is empty, or not the size of the first");
      }
      frame_ms.push_back(frame.ms);
    }
    or_refuse(Flipbook::create(frame_ms, tile.playback));
  });
}

}  // namespace tactus::source
