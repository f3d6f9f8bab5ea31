#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "tactus/source/tiles.hpp"

namespace tactus::detail::tiles {

/// Aseprite's. They are those of the W3C's Compositing and Blending, and three more.
enum class BlendMode : std::uint8_t {
  normal,
  multiply,
  screen,
  overlay,
  darken,
  lighten,
  color_dodge,
  color_burn,
  hard_light,
  soft_light,
  difference,
  exclusion,
  addition,
  subtract,
  divide,
  hue,
  saturation,
  color,
  luminosity,
};

std::optional<BlendMode> blend_mode_named(std::string_view name);

/// Draws a layer over a frame of the same size, with Aseprite's rounding. Companions are not
/// mixed: a texel is the upper layer's where that is at least half opaque.
void composite(source::TileFrame& under, const source::TileFrame& over, BlendMode mode);

}  // namespace tactus::detail::tiles
