#include "bake/crowd/mesh/tangents.hpp"

#include <algorithm>
#include <span>

#include "tactus/source/geometry.hpp"

namespace tactus::detail {

std::vector<std::array<double, 4>> tangents_for_normal_map(const source::Surface& surface,
                                                           const Material& material) {
  const std::span images(Material::images);
  const auto image = std::ranges::find(images, &Material::normal_image);
  const Material::Mapping& mapping =
      material.mappings[static_cast<std::size_t>(image - images.begin())];
  const std::vector<source::Vector2>& uvs =
      mapping.uses_second_uvs ? surface.second_uvs : surface.uvs;
  if (!material.normal_image || uvs.empty()) {
    return {};
  }
  using source::weighted_sum;
  std::vector<std::array<double, 4>> tangents(surface.positions.size());
  for (const auto& triangle : surface.triangles) {
    const auto edge = [&](const auto& values, std::size_t corner) {
      return weighted_sum(1, values[triangle[corner]], -1, values[triangle[0]]);
    };
    const auto [u1, v1] = edge(uvs, 1);
    const auto [u2, v2] = edge(uvs, 2);
    const double turn = u1 * v2 - u2 * v1 < 0 ? -1 : 1;
    const auto [x, y, z] =
        weighted_sum(turn * v2, edge(surface.positions, 1), -turn * v1, edge(surface.positions, 2));
    for (const std::uint32_t vertex : triangle) {
      // An image's v runs down, and the bitangent up.
      tangents[vertex] = weighted_sum(1, tangents[vertex], 1, {x, y, z, -turn});
    }
  }
  return tangents;
}

}  // namespace tactus::detail
