#pragma once

#include <cstdint>
#include <string_view>

#include "tactus/flipbook/picture.hpp"

// What Luanti's texture modifiers do to pixels, with its rounding.
namespace tactus::detail::tiles {

/// Draws `over` with its top left corner at (left, top), from its row `first_row` down.
void draw_over(Picture& under, const Picture& over, std::int64_t left = 0, std::int64_t top = 0,
               std::uint32_t first_row = 0);

/// Scales the one with fewer pixels to the other's size.
void match_sizes(Picture& a, Picture& b);

/// `ratio` is from 0 to 255. With `keeps_alpha`, a full ratio multiplies the two alphas.
void colorize(Picture& picture, Rgba color, int ratio, bool keeps_alpha);

struct HslChange {
  int hue_degrees = 0;
  int saturation_percent = 0;

  /// Of the way to white, or to black if it is negative.
  int lightness_percent = 0;
};

void adjust_hsl(Picture& picture, const HslChange& change);

/// `steps` is such as "R90", "FXR90" or "5". It throws an InputError.
Picture transformed(Picture picture, std::string_view steps);

/// One cell of a grid.
Picture cropped(const Picture& picture, PictureSize grid, std::uint32_t column, std::uint32_t row);

}  // namespace tactus::detail::tiles
