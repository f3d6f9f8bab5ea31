#include "import/mods/materials/uv_coverage.hpp"

#include <algorithm>
#include <cmath>

namespace tactus::detail::bedrock {
namespace {

PictureSize mask_size(PictureSize size) {
  const auto cells = [](std::uint32_t side) {
    return side == 0 ? widest_texel_mask : std::min(side, widest_texel_mask);
  };
  return {cells(size.width), cells(size.height)};
}

}  // namespace

TexelMask shown_texels(const source::Mesh& mesh, PictureSize size) {
  const PictureSize grid = mask_size(size);
  TexelMask shown;
  for (const source::Surface& surface : mesh.surfaces) {
    for (const auto& triangle : surface.triangles) {
      // A cube's triangles are halves of rectangles, so their bounds are exact.
      const auto span_of = [&](std::size_t axis, std::uint32_t count) {
        const auto cell = [&](std::uint32_t vertex) {
          const double share = std::fmin(std::fmax(surface.uvs[vertex][axis], 0), 1);
          return static_cast<std::uint32_t>(std::lround(share * count));
        };
        return std::minmax({cell(triangle[0]), cell(triangle[1]), cell(triangle[2])});
      };
      const auto [left, right] = span_of(0, grid.width);
      const auto [top, bottom] = span_of(1, grid.height);
      for (std::size_t y = top; y < bottom; ++y) {
        for (std::size_t x = left; x < right; ++x) {
          shown[y * grid.width + x] = true;
        }
      }
    }
  }
  return shown;
}

TexelMask painted_texels(const Picture& picture, PictureSize size) {
  TexelMask painted;
  if (picture.empty()) {
    return painted;
  }
  const PictureSize grid = mask_size(size);
  std::uint64_t height = picture.size.height;
  if (size.area() != 0) {
    height = std::min(height, std::uint64_t{picture.size.width} * size.height / size.width);
  }
  for (std::uint32_t y = 0; y < grid.height; ++y) {
    for (std::uint32_t x = 0; x < grid.width; ++x) {
      const auto column = std::uint64_t{x} * picture.size.width / grid.width;
      const auto row = y * height / grid.height;
      const auto pixel = static_cast<std::size_t>(row * picture.size.width + column);
      painted[y * grid.width + x] = picture.pixels[pixel].a != 0;
    }
  }
  return painted;
}

double fit_of_texels(const TexelMask& shown, const TexelMask& painted, PictureSize size) {
  const auto share = [&](const TexelMask& mask) {
    return static_cast<double>(mask.count()) / static_cast<double>(mask_size(size).area());
  };
  const double both = share(shown & painted);
  // A picture that is all painted, or a mesh that shows all of it, would fit any other.
  if (std::max(share(shown), share(painted)) == 1) {
    return both / 2;
  }
  // Paint that is never shown counts for more than clear texels that are, as in wings and hair.
  return both == 0 ? 0 : both / share(painted) * std::sqrt(both / share(shown));
}

}  // namespace tactus::detail::bedrock
