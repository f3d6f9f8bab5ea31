#include "demo/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include <stb/stb_easy_font.h>
#include <stb/stb_image_write.h>

namespace tactus::apps {
namespace {

using source::Vector;

constexpr int samples_per_side = 2;
constexpr double nearest = 1e30;

std::array<unsigned char, 3> to_bytes(const Colour& colour) {
  std::array<unsigned char, 3> bytes{};
  std::ranges::transform(colour, bytes.begin(), [](double value) {
    return static_cast<unsigned char>(std::lround(255 * std::clamp(value, 0.0, 1.0)));
  });
  return bytes;
}

/// Twice the signed area of the triangle from an edge to a point.
double area(const Vector& from, const Vector& to, double x, double y) {
  return (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
}

/// The samples from the lowest to the highest of three pixel coordinates.
std::pair<int, int> covered(double a, double b, double c, int size) {
  const auto to_sample = [size](double pixel) {
    return static_cast<int>(std::clamp(std::round(pixel * samples_per_side), 0.0, 1.0 * size));
  };
  return {to_sample(std::min({a, b, c})), to_sample(std::max({a, b, c}))};
}

std::size_t index_of(int x, int y, int width) {
  return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
         static_cast<std::size_t>(x);
}

}  // namespace

Canvas::Canvas(int width, int height, const Colour& background)
    : width_(width * samples_per_side),
      height_(height * samples_per_side),
      samples_(index_of(0, height_, width_), {-nearest, to_bytes(background)}) {}

void Canvas::draw(const Triangle& triangle, const Colour& colour) {
  const auto& [a, b, c] = triangle;
  const double whole = area(a, b, c[0], c[1]);
  if (!std::isnormal(whole)) {
    return;
  }
  const auto bytes = to_bytes(colour);
  const auto [left, right] = covered(a[0], b[0], c[0], width_);
  const auto [top, bottom] = covered(a[1], b[1], c[1], height_);
  for (int row = top; row < bottom; ++row) {
    for (int column = left; column < right; ++column) {
      const double x = (column + 0.5) / samples_per_side;
      const double y = (row + 0.5) / samples_per_side;
      const Vector weights{area(b, c, x, y) / whole, area(c, a, x, y) / whole,
                           area(a, b, x, y) / whole};
      const double depth = weights[0] * a[2] + weights[1] * b[2] + weights[2] * c[2];
      Sample& sample = samples_[index_of(column, row, width_)];
      if (std::ranges::min(weights) >= 0 && depth > sample.depth) {
        sample = {depth, bytes};
      }
    }
  }
}

void Canvas::write(double x, double y, std::string text, const Colour& colour) {
  struct Vertex {
    float x, y, z;
    std::array<unsigned char, 4> colour;
  };
  constexpr std::size_t most_quads_per_letter = 16;
  constexpr double magnification = 1.5;
  std::ranges::replace_if(
      text, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  std::vector<std::array<Vertex, 4>> quads(text.size() * most_quads_per_letter);
  quads.resize(static_cast<std::size_t>(stb_easy_font_print(
      0, 0, text.data(), nullptr, quads.data(), static_cast<int>(std::span(quads).size_bytes()))));

  const auto place = [&](const Vertex& vertex) {
    return Vector{x + magnification * static_cast<double>(vertex.x),
                  y + magnification * static_cast<double>(vertex.y), nearest};
  };
  for (const auto& quad : quads) {
    draw({place(quad[0]), place(quad[1]), place(quad[2])}, colour);
    draw({place(quad[0]), place(quad[2]), place(quad[3])}, colour);
  }
}

std::vector<std::byte> Canvas::to_png() const {
  const int width = width_ / samples_per_side;
  const int height = height_ / samples_per_side;
  std::vector<int> sums(3 * index_of(0, height, width));
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      const std::size_t pixel = index_of(x / samples_per_side, y / samples_per_side, width);
      for (std::size_t channel = 0; channel < 3; ++channel) {
        sums[3 * pixel + channel] += samples_[index_of(x, y, width_)].colour[channel];
      }
    }
  }
  std::vector<unsigned char> pixels(sums.size());
  std::ranges::transform(sums, pixels.begin(), [](int sum) {
    return static_cast<unsigned char>(sum / (samples_per_side * samples_per_side));
  });

  std::vector<std::byte> png;
  const auto collect = [](void* context, void* data, int size) {
    auto& bytes = *static_cast<std::vector<std::byte>*>(context);
    std::copy_n(static_cast<std::byte*>(data), size, std::back_inserter(bytes));
  };
  stbi_write_png_to_func(collect, &png, width, height, 3, pixels.data(), 3 * width);
  return png;
}

}  // namespace tactus::apps
