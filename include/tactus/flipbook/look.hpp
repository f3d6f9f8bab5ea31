#pragma once

#include <cstdint>
#include <string_view>

namespace tactus {

enum class TilePath : std::uint8_t {
  /// The shader picks the layer.
  array,

  /// The material's textures change when the frame does.
  single_image,

  /// A liquid that keeps its own shader, and its first frame.
  untouched,
};

/// "array", "single_image" or "untouched"
std::string_view to_string(TilePath path);

/// How a face is drawn, which decides its path.
struct TileLook {
  enum class Alpha : std::uint8_t { opaque, scissor, blend };
  enum class Waving : std::uint8_t { none, plant, leaves, liquid };

  Alpha alpha = Alpha::scissor;
  Waving waving = Waving::none;
  bool double_sided = false;
  bool liquid = false;

  /// It has a material of the game's own, which takes one image.
  bool custom = false;

  [[nodiscard]] TilePath path(bool animate_liquids = false) const;

  friend bool operator==(const TileLook&, const TileLook&) = default;
};

}  // namespace tactus
