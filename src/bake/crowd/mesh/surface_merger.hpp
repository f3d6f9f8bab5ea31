#pragma once

#include <algorithm>
#include <map>
#include <tuple>
#include <vector>

#include "tactus/crowd/crowd_model.hpp"
#include "tactus/source/model.hpp"

namespace tactus::detail {

/// Refuses a number that is too large to draw.
float to_drawn_float(double number);

template <std::size_t Size>
std::array<float, Size> to_floats(const std::array<double, Size>& numbers) {
  std::array<float, Size> narrow{};
  std::ranges::transform(numbers, narrow.begin(), to_drawn_float);
  return narrow;
}

Material material_of(const source::Surface& surface, const source::Model& model);

/// Joins the surfaces that look alike, and those of their vertices that are equal.
class SurfaceMerger {
 public:
  explicit SurfaceMerger(const source::Model& model) : model_(model) {}

  /// The vertices and triangles that follow are this surface's.
  void begin(const source::Surface& surface);

  /// Returns the drawn vertex for one of the surface's. `side` is that of its bitangent.
  std::uint32_t add_vertex(std::uint32_t vertex, std::uint32_t point, float side);
  void add_corner(std::uint32_t drawn_vertex);

  std::vector<CrowdSurface> finish() &&;

 private:
  using Index = std::optional<std::size_t>;

  /// The drawn surface, the point, the side, the two UVs and the color.
  using VertexKey = std::tuple<std::size_t, std::uint32_t, float, Float2, Float2, Float4>;

  const source::Model& model_;
  const source::Surface* source_ = nullptr;
  std::size_t drawn_ = 0;
  std::vector<CrowdSurface> surfaces_;
  std::map<std::tuple<Index, bool>, std::size_t> looks_;
  std::map<VertexKey, std::uint32_t> vertices_;
};

}  // namespace tactus::detail
