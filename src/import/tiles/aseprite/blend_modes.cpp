#include "import/tiles/aseprite/blend_modes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace tactus::detail::tiles {
namespace {

using Channels = std::array<int, 3>;
using UnitColor = std::array<double, 3>;

/// In the order of BlendMode.
constexpr std::array<std::string_view, 19> blend_mode_names{
    "normal",     "multiply",       "screen",     "overlay",       "darken",
    "lighten",    "color_dodge",    "color_burn", "hard_light",    "soft_light",
    "difference", "exclusion",      "addition",   "subtract",      "divide",
    "hsl_hue",    "hsl_saturation", "hsl_color",  "hsl_luminosity"};

/// a * b / 255, to the nearest.
int byte_product(int a, int b) {
  const int sum = a * b + 128;
  return (sum + (sum >> 8)) >> 8;
}

/// 255 * a / b, to the nearest and at most 255.
int byte_quotient(int a, int b) {
  if (a == 0) {
    return 0;
  }
  return a >= b ? 255 : (255 * a + b / 2) / b;
}

int screened(int under, int over) {
  return under + over - byte_product(under, over);
}

int hard_light(int base, int light) {
  return light < 128 ? byte_product(base, 2 * light) : screened(base, 2 * light - 255);
}

int soft_light(int under, int over) {
  const double base = under / 255.0;
  const double strength = 2 * (over / 255.0) - 1;
  const double lit = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : std::sqrt(base);
  const double change = strength <= 0 ? strength * base * (1 - base) : strength * (lit - base);
  return static_cast<int>(std::lround((base + change) * 255));
}

int blend_channel(int under, int over, BlendMode mode) {
  switch (mode) {
    case BlendMode::multiply:
      return byte_product(under, over);
    case BlendMode::screen:
      return screened(under, over);
    case BlendMode::overlay:
      return hard_light(over, under);
    case BlendMode::darken:
      return std::min(under, over);
    case BlendMode::lighten:
      return std::max(under, over);
    case BlendMode::color_dodge:
      return byte_quotient(under, 255 - over);
    case BlendMode::color_burn:
      return 255 - byte_quotient(255 - under, over);
    case BlendMode::hard_light:
      return hard_light(under, over);
    case BlendMode::soft_light:
      return soft_light(under, over);
    case BlendMode::difference:
      return std::abs(under - over);
    case BlendMode::exclusion:
      return under + over - 2 * byte_product(under, over);
    case BlendMode::addition:
      return std::min(under + over, 255);
    case BlendMode::subtract:
      return std::max(under - over, 0);
    case BlendMode::divide:
      return byte_quotient(under, over);
    default:
      return over;
  }
}

double luminosity_of(const UnitColor& color) {
  return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2];
}

UnitColor with_saturation_of(UnitColor color, const UnitColor& other) {
  const auto [low, high] = std::ranges::minmax(color);
  const double saturation = std::ranges::max(other) - std::ranges::min(other);
  for (double& channel : color) {
    channel = high > low ? (channel - low) * saturation / (high - low) : 0;
  }
  return color;
}

/// A color that this takes out of range is moved towards its gray.
UnitColor with_luminosity_of(UnitColor color, const UnitColor& other) {
  const double shift = luminosity_of(other) - luminosity_of(color);
  for (double& channel : color) {
    channel += shift;
  }
  const double gray = luminosity_of(color);
  const auto [low, high] = std::ranges::minmax(color);
  for (double& channel : color) {
    if (low < 0 && gray > low) {
      channel = gray + (channel - gray) * gray / (gray - low);
    }
    if (high > 1 && high > gray) {
      channel = gray + (channel - gray) * (1 - gray) / (high - gray);
    }
  }
  return color;
}

UnitColor blend_whole_color(const UnitColor& under, const UnitColor& over, BlendMode mode) {
  switch (mode) {
    case BlendMode::hue:
      return with_luminosity_of(with_saturation_of(over, under), under);
    case BlendMode::saturation:
      return with_luminosity_of(with_saturation_of(under, over), under);
    case BlendMode::color:
      return with_luminosity_of(over, under);
    default:
      return with_luminosity_of(under, over);
  }
}

Channels blend_color(Rgba under, Rgba over, BlendMode mode) {
  if (mode < BlendMode::hue) {
    return {blend_channel(under.r, over.r, mode), blend_channel(under.g, over.g, mode),
            blend_channel(under.b, over.b, mode)};
  }
  const auto unit = [](Rgba pixel) {
    return UnitColor{pixel.r / 255.0, pixel.g / 255.0, pixel.b / 255.0};
  };
  const auto byte = [](double value) { return std::clamp(static_cast<int>(255 * value), 0, 255); };
  const UnitColor color = blend_whole_color(unit(under), unit(over), mode);
  return {byte(color[0]), byte(color[1]), byte(color[2])};
}

Rgba composite_pixel(Rgba under, Rgba over, BlendMode mode) {
  if (over.a == 0 || under.a == 0) {
    return over.a == 0 ? under : over;
  }
  const int overlap = byte_product(under.a, over.a);
  const int alpha = under.a + over.a - overlap;

  // The mode counts only as far as there is something under the layer.
  const auto channel = [&](int below, int above, int blended) {
    const int with_mode = below + (blended - below) * over.a / alpha;
    int value = below + (above - below) * over.a / alpha;
    value += byte_product(with_mode - value, under.a);
    value += byte_product(with_mode - value, overlap);
    return static_cast<std::uint8_t>(value);
  };
  const Channels blended = blend_color(under, over, mode);
  return {channel(under.r, over.r, blended[0]), channel(under.g, over.g, blended[1]),
          channel(under.b, over.b, blended[2]), static_cast<std::uint8_t>(alpha)};
}

void cover_companion(Picture& under, const Picture& over, const Picture& over_color) {
  if (under.empty()) {
    return;
  }
  const Picture coverage = over_color.scaled(under.size);
  for (std::size_t index = 0; index < under.pixels.size(); ++index) {
    if (coverage.pixels[index].a >= 128) {
      under.pixels[index] = over.pixels[index];
    }
  }
}

}  // namespace

std::optional<BlendMode> blend_mode_named(std::string_view name) {
  for (std::size_t index = 0; index < blend_mode_names.size(); ++index) {
    if (blend_mode_names[index] == name) {
      return static_cast<BlendMode>(index);
    }
  }
  return std::nullopt;
}

void composite(source::TileFrame& under, const source::TileFrame& over, BlendMode mode) {
  for (std::size_t index = 0; index < under.color.pixels.size(); ++index) {
    Rgba& pixel = under.color.pixels[index];
    pixel = composite_pixel(pixel, over.color.pixels[index], mode);
  }
  cover_companion(under.normal, over.normal, over.color);
  cover_companion(under.specular, over.specular, over.color);
}

}  // namespace tactus::detail::tiles
