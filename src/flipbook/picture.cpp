#include "tactus/flipbook/picture.hpp"

#include <algorithm>

namespace tactus {

Picture Picture::filled(PictureSize size, Rgba color) {
  // Where size_t has 32 bits, too many pixels must fail to fit, and not wrap round to a few.
  const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(size.area(), SIZE_MAX));
  return {size, std::vector<Rgba>(count, color)};
}

Picture Picture::scaled(PictureSize to) const {
  if (to == size) {
    return *this;
  }
  Picture result = filled(to, {});
  for (std::uint32_t y = 0; y < to.height; ++y) {
    const auto from_y = static_cast<std::uint32_t>(std::uint64_t{y} * size.height / to.height);
    for (std::uint32_t x = 0; x < to.width; ++x) {
      const auto from_x = static_cast<std::uint32_t>(std::uint64_t{x} * size.width / to.width);
      result.at(x, y) = at(from_x, from_y);
    }
  }
  return result;
}

}  // namespace tactus
