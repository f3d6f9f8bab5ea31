#include <cmath>
#include <map>

#include "flipbook/tile_set_data.hpp"
#include "math/text.hpp"
#include "pack/pack_data.hpp"
#include "source/repeatable_math.hpp"
#include "tactus/bake/tiles.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/hash.hpp"
#include "tactus/math/limits.hpp"

namespace tactus {
namespace detail::tiles {
namespace {

double linear_light(std::uint8_t byte) {
  static const std::array<double, 256> table = [] {
    std::array<double, 256> values{};
    for (std::size_t index = 0; index < values.size(); ++index) {
      const double value = static_cast<double>(index) / 255;
      values[index] =
          value <= 0.04045 ? value / 12.92 : repeatable::pow((value + 0.055) / 1.055, 2.4);
    }
    return values;
  }();
  return table[byte];
}

std::uint8_t srgb_byte(double light) {
  const double value =
      light <= 0.0031308 ? light * 12.92 : 1.055 * repeatable::pow(light, 1 / 2.4) - 0.055;
  return static_cast<std::uint8_t>(std::lround(value * 255));
}

Rgba average_color(const Picture& picture) {
  double red = 0;
  double green = 0;
  double blue = 0;
  double alpha = 0;
  for (const Rgba& pixel : picture.pixels) {
    red += linear_light(pixel.r) * pixel.a;
    green += linear_light(pixel.g) * pixel.a;
    blue += linear_light(pixel.b) * pixel.a;
    alpha += pixel.a;
  }
  if (alpha == 0) {
    return {};
  }
  const double coverage = alpha / static_cast<double>(picture.pixels.size());
  return {srgb_byte(red / alpha), srgb_byte(green / alpha), srgb_byte(blue / alpha),
          static_cast<std::uint8_t>(std::lround(coverage))};
}

/// LabPBR's 255 means no emission, which a mipmap or a mix would turn into nearly full.
Picture with_plain_emission(Picture specular) {
  for (Rgba& pixel : specular.pixels) {
    pixel.a = pixel.a == 255 ? 0 : pixel.a;
  }
  return specular;
}

class TileBaker {
 public:
  void add(const source::Tile& from) {
    or_refuse(source::validate(from));
    if (!names_.add(from.name)) {
      refuse("another tile has the same name");
    }
    Tile tile{.name = from.name, .look = from.look};
    std::vector<std::uint32_t> frame_ms;
    for (const source::TileFrame& frame : from.frames) {
      tile.frames.push_back({.pictures = {store(frame.color), store(frame.normal),
                                          store(with_plain_emission(frame.specular))},
                             .average = average_color(frame.color),
                             .material_class = frame.material_class});
      frame_ms.push_back(frame.ms);
    }
    tile.flipbook = or_refuse(Flipbook::create(frame_ms, from.playback));
    record.tiles.push_back(std::move(tile));
  }

  void add(const source::TileNode& from) {
    TileNode& node = record.nodes.emplace_back(TileNode{.name = from.name});
    for (std::size_t list = 0; list < from.faces.size(); ++list) {
      for (const source::TileNode::Face& face : from.faces[list]) {
        node.faces[list].push_back({index_of(face.tile), face.look});
      }
    }
  }

  TileSetRecord record;

 private:
  [[nodiscard]] std::optional<std::uint32_t> index_of(const std::string& tile) const {
    if (tile.empty()) {
      return std::nullopt;
    }
    const std::optional<std::size_t> index = names_.find(tile);
    if (!index) {
      refuse("there is no tile named ", quote(tile));
    }
    return static_cast<std::uint32_t>(*index);
  }

  std::optional<std::uint32_t> store(const Picture& picture) {
    if (picture.empty()) {
      return std::nullopt;
    }
    const std::uint64_t hash =
        hash_bytes(std::as_bytes(std::span(picture.pixels)), picture.size.width);
    const auto next = static_cast<std::uint32_t>(record.pictures.size());
    const std::uint32_t index = by_hash_.try_emplace(hash, next).first->second;
    if (index != next && record.pictures[index] == picture) {
      return index;
    }
    record.pictures.push_back(picture);
    return next;
  }

  NameIndex names_;
  std::map<std::uint64_t, std::uint32_t> by_hash_;
};

Pack bake_all(const source::Tiles& tiles, const TileBakeOptions& options) {
  TileBaker baker;
  baker.record.layers_per_array = options.layers_per_array;
  for (const source::Tile& tile : tiles.tiles) {
    within("tile " + quote(tile.name), [&] { baker.add(tile); });
  }
  for (const source::TileNode& node : tiles.nodes) {
    within("node " + quote(node.name), [&] { baker.add(node); });
  }
  const Section section{flipbook_section, encode_tiles(baker.record)};
  const Bytes bytes = encode_pack(options.tick_rate, {}, {}, {}, nullptr, {&section, 1});
  if (bytes.size() > limits::file_bytes) {
    refuse(over_limit(bytes.size(), "bytes", limits::file_bytes));
  }
  Pack pack = or_refuse(Pack::from_bytes(bytes));
  or_refuse(TileSet::from_pack(pack));
  return pack;
}

}  // namespace
}  // namespace detail::tiles

Result<Pack> bake_tiles(const source::Tiles& tiles, const TileBakeOptions& options) {
  return catch_input_error([&] { return detail::tiles::bake_all(tiles, options); });
}

}  // namespace tactus
