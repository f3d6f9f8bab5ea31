#include "import/tiles/painting.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "math/text.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::tiles {
namespace {

Rgba drawn_over(Rgba under, Rgba over) {
  if (over.a == 0) {
    return under;
  }
  if (over.a == 255 || under.a == 0) {
    return over;
  }
  const auto mix = [&](int below, int above) {
    return static_cast<std::uint8_t>((below * (255 - over.a) + above * over.a) / 255);
  };
  const int alpha = under.a + (255 - under.a) * over.a * over.a / (255 * 255);
  return {mix(under.r, over.r), mix(under.g, over.g), mix(under.b, over.b),
          static_cast<std::uint8_t>(alpha)};
}

/// The hue is in sixths of a turn from red, and the others are from 0 to 1.
struct Hsl {
  double hue = 0;
  double saturation = 0;
  double lightness = 0;

  [[nodiscard]] double max_chroma() const { return 1 - std::abs(2 * lightness - 1); }
};

Hsl hsl_of(Rgba pixel) {
  const auto [least, most] = std::minmax({pixel.r, pixel.g, pixel.b});
  const double range = most - least;
  Hsl hsl{.lightness = (least + most) / 510.0};
  if (range == 0) {
    return hsl;
  }
  hsl.saturation = range / 255 / hsl.max_chroma();
  if (most == pixel.r) {
    hsl.hue = (pixel.g - pixel.b) / range;
  } else if (most == pixel.g) {
    hsl.hue = 2 + (pixel.b - pixel.r) / range;
  } else {
    hsl.hue = 4 + (pixel.r - pixel.g) / range;
  }
  return hsl;
}

Rgba rgba_of(const Hsl& hsl, std::uint8_t alpha) {
  const auto channel = [&](double own_hue) {
    const double distance = std::abs(std::remainder(hsl.hue - own_hue, 6));
    const double share = std::clamp(2 - distance, 0.0, 1.0);
    const double value = hsl.lightness + (share - 0.5) * hsl.saturation * hsl.max_chroma();
    return static_cast<std::uint8_t>(std::lround(255 * value));
  };
  return {channel(0), channel(2), channel(4), alpha};
}

/// Anticlockwise.
Picture turned_quarter(const Picture& picture) {
  const auto [width, height] = picture.size;
  Picture result = Picture::filled({height, width}, {});
  for (std::uint32_t y = 0; y < height; ++y) {
    for (std::uint32_t x = 0; x < width; ++x) {
      result.at(y, width - 1 - x) = picture.at(x, y);
    }
  }
  return result;
}

void flip_sideways(Picture& picture) {
  for (std::uint32_t y = 0; y < picture.size.height; ++y) {
    Rgba* row = &picture.at(0, y);
    std::reverse(row, row + picture.size.width);
  }
}

/// A transform's number is its quarter turns, plus 4 if it flips sideways first.
int take_transform(std::string_view& steps) {
  constexpr std::array<std::pair<std::string_view, int>, 6> names{
      {{"i", 0}, {"r90", 1}, {"r180", 2}, {"r270", 3}, {"fx", 4}, {"fy", 6}}};
  if (const char digit = steps.front(); digit >= '0' && digit <= '7') {
    steps.remove_prefix(1);
    return digit - '0';
  }
  for (const auto& [name, number] : names) {
    if (steps.starts_with(name)) {
      steps.remove_prefix(name.size());
      return number;
    }
  }
  refuse(quote(steps), " is not a turn or a flip");
}

}  // namespace

void draw_over(Picture& under, const Picture& over, std::int64_t left, std::int64_t top,
               std::uint32_t first_row) {
  for (std::uint32_t y = first_row; y < over.size.height; ++y) {
    for (std::uint32_t x = 0; x < over.size.width; ++x) {
      const std::int64_t to_x = left + x;
      const std::int64_t to_y = top + y;
      if (to_x >= 0 && to_x < under.size.width && to_y >= 0 && to_y < under.size.height) {
        Rgba& pixel = under.at(static_cast<std::uint32_t>(to_x), static_cast<std::uint32_t>(to_y));
        pixel = drawn_over(pixel, over.at(x, y));
      }
    }
  }
}

void match_sizes(Picture& a, Picture& b) {
  if (a.size.area() < b.size.area()) {
    a = a.scaled(b.size);
  } else {
    b = b.scaled(a.size);
  }
}

void colorize(Picture& picture, Rgba color, int ratio, bool keeps_alpha) {
  const auto mix = [&](int from, int to) {
    return static_cast<std::uint8_t>((from * (255 - ratio) + to * ratio + 127) / 255);
  };
  for (Rgba& pixel : picture.pixels) {
    if (pixel.a != 0) {
      const auto kept_alpha = static_cast<std::uint8_t>(pixel.a * color.a / 255);
      pixel = {mix(pixel.r, color.r), mix(pixel.g, color.g), mix(pixel.b, color.b),
               keeps_alpha ? kept_alpha : mix(pixel.a, color.a)};
    }
  }
}

void adjust_hsl(Picture& picture, const HslChange& change) {
  const double lighter = change.lightness_percent / 100.0;
  for (Rgba& pixel : picture.pixels) {
    Hsl hsl = hsl_of(pixel);
    hsl.hue += change.hue_degrees / 60.0;
    hsl.saturation = std::min(hsl.saturation * (1 + change.saturation_percent / 100.0), 1.0);
    hsl.lightness += lighter * (lighter < 0 ? hsl.lightness : 1 - hsl.lightness);
    pixel = rgba_of(hsl, pixel.a);
  }
}

Picture transformed(Picture picture, std::string_view steps) {
  const std::string lower = lower_case(steps);
  bool flips = false;
  int turns = 0;
  for (std::string_view rest = lower; !rest.empty();) {
    const int step = take_transform(rest);
    if (step >= 4) {
      // Flipping after some turns is flipping first, and then turning the other way.
      flips = !flips;
      turns = 4 - turns;
    }
    turns = (turns + step) % 4;
  }
  if (flips) {
    flip_sideways(picture);
  }
  for (int turn = 0; turn < turns; ++turn) {
    picture = turned_quarter(picture);
  }
  return picture;
}

Picture cropped(const Picture& picture, PictureSize grid, std::uint32_t column, std::uint32_t row) {
  const PictureSize size{std::max(picture.size.width / grid.width, 1U),
                         std::max(picture.size.height / grid.height, 1U)};
  const std::uint32_t left = std::min(column * size.width, picture.size.width - size.width);
  const std::uint32_t top = std::min(row * size.height, picture.size.height - size.height);
  Picture result = Picture::filled(size, {});
  for (std::uint32_t y = 0; y < size.height; ++y) {
    std::copy_n(&picture.at(left, top + y), size.width, &result.at(0, y));
  }
  return result;
}

}  // namespace tactus::detail::tiles
