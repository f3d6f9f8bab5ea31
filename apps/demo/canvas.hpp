#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "tactus/source/model.hpp"

namespace tactus::apps {

/// Red, green and blue, from 0 to 1.
using Colour = std::array<double, 3>;

/// x and y in pixels from the top left, and z towards the viewer.
using Triangle = std::array<source::Vector, 3>;

/// A small depth-buffered rasteriser, so that the demo needs no display.
class Canvas {
 public:
  Canvas(int width, int height, const Colour& background);

  void draw(const Triangle& triangle, const Colour& colour);

  /// Characters outside printable ASCII show as question marks.
  void write(double x, double y, std::string text, const Colour& colour);

  [[nodiscard]] std::vector<std::byte> to_png() const;

 private:
  struct Sample {
    double depth = 0;
    std::array<unsigned char, 3> colour{};
  };

  /// In samples, of which a pixel has several.
  int width_;
  int height_;
  std::vector<Sample> samples_;
};

}  // namespace tactus::apps
