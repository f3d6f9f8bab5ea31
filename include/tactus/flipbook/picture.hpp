#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace tactus {

/// Alpha is not premultiplied.
struct Rgba {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 0;

  friend bool operator==(const Rgba&, const Rgba&) = default;
};

struct PictureSize {
  std::uint32_t width = 0;
  std::uint32_t height = 0;

  [[nodiscard]] std::uint64_t area() const { return std::uint64_t{width} * height; }

  friend bool operator==(const PictureSize&, const PictureSize&) = default;
};

struct Picture {
  PictureSize size;

  /// Row by row from the top left.
  std::vector<Rgba> pixels;

  static Picture filled(PictureSize size, Rgba color);

  [[nodiscard]] bool empty() const { return pixels.empty(); }

  [[nodiscard]] Rgba& at(std::uint32_t x, std::uint32_t y) {
    return pixels[std::size_t{y} * size.width + x];
  }

  [[nodiscard]] const Rgba& at(std::uint32_t x, std::uint32_t y) const {
    return pixels[std::size_t{y} * size.width + x];
  }

  /// Takes the nearest pixel, so it makes no new values. The picture must not be empty.
  [[nodiscard]] Picture scaled(PictureSize to) const;

  friend bool operator==(const Picture&, const Picture&) = default;
};

}  // namespace tactus
