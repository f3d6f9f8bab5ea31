#include "import/bedrock/geometry/pictures.hpp"

#include <algorithm>
#include <cmath>

namespace tactus::detail::bedrock {
namespace {

/// The editor draws nothing below the first, and nobody sees through the second.
bool is_translucent(const Rgba& texel) {
  return texel.a >= 3 && texel.a < 250;
}

/// The first texel that a span of UVs touches, and the one after its last.
std::pair<std::size_t, std::size_t> texels_between(double low, double high, std::uint32_t count,
                                                   bool repeats) {
  if (repeats && (low < 0 || high > 1)) {
    return {0, count};
  }
  // A face that ends on a texel's edge does not show that texel.
  constexpr double margin = 0.01;
  const double first = std::clamp(std::floor(low * count + margin), 0.0, count - 1.0);
  const double end = std::clamp<double>(std::ceil(high * count - margin), first + 1, count);
  return {static_cast<std::size_t>(first), static_cast<std::size_t>(end)};
}

}  // namespace

double frames_in(PictureSize picture, const source::Vector2& frame) {
  return picture.height * frame[0] / (picture.width * frame[1]);
}

double whole_frames_in(PictureSize picture, const source::Vector2& frame) {
  constexpr double slack = 0.05;
  return std::max(std::ceil(frames_in(picture, frame) - slack), 1.0);
}

TranslucentTexels::TranslucentTexels(const Picture& picture) : size_(picture.size) {
  if (std::ranges::none_of(picture.pixels, is_translucent)) {
    return;
  }
  const std::size_t stride = std::size_t{size_.width} + 1;
  sums_.resize(stride * (size_.height + 1));
  for (std::uint32_t y = 0; y < size_.height; ++y) {
    std::uint32_t in_row = 0;
    for (std::uint32_t x = 0; x < size_.width; ++x) {
      in_row += is_translucent(picture.at(x, y)) ? 1U : 0U;
      sums_[(y + 1) * stride + x + 1] = sums_[y * stride + x + 1] + in_row;
    }
  }
}

bool TranslucentTexels::any_within(const source::Vector2& low, const source::Vector2& high,
                                   bool repeats) const {
  if (sums_.empty()) {
    return false;
  }
  const auto [left, right] = texels_between(low[0], high[0], size_.width, repeats);
  const auto [top, bottom] = texels_between(low[1], high[1], size_.height, repeats);
  const auto sum = [&](std::size_t x, std::size_t y) { return sums_[y * (size_.width + 1) + x]; };
  return sum(right, bottom) + sum(left, top) != sum(left, bottom) + sum(right, top);
}

}  // namespace tactus::detail::bedrock
