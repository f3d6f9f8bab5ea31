#include "bake/crowd/uv_islands.hpp"

#include <map>
#include <numeric>

namespace tactus::detail {

UvIslands::UvIslands(const WeldedMesh& mesh, const CrowdSurface& surface)
    : islands_(surface.vertices.size()), middles_(surface.vertices.size()) {
  std::iota(islands_.begin(), islands_.end(), 0);
  const std::span triangles(surface.levels.front());
  for (std::size_t first = 0; first < triangles.size(); first += 3) {
    Uv middle{};
    for (const std::uint32_t vertex : triangles.subspan(first, 3)) {
      const auto [u, v] = surface.vertices[vertex].uv;
      middle = {middle[0] + u / 3, middle[1] + v / 3};
    }
    for (const std::uint32_t vertex : triangles.subspan(first, 3)) {
      middles_[vertex] = middle;
      join(vertex, triangles[first]);
    }
  }
  // A hard edge parts vertices, but not the texture.
  std::map<std::pair<Float3, Uv>, std::uint32_t> alike;
  for (std::uint32_t index = 0; index < islands_.size(); ++index) {
    const CrowdVertex& vertex = surface.vertices[index];
    const Float3& place = mesh.points[vertex.columns[0]].unposed.position;
    join(index, alike.try_emplace({place, vertex.uv}, index).first->second);
  }
  for (std::uint32_t vertex = 0; vertex < islands_.size(); ++vertex) {
    islands_[vertex] = find_root(vertex);
  }
}

std::uint32_t UvIslands::find_root(std::uint32_t vertex) {
  while (islands_[vertex] != vertex) {
    islands_[vertex] = islands_[islands_[vertex]];
    vertex = islands_[vertex];
  }
  return vertex;
}

void UvIslands::join(std::uint32_t one, std::uint32_t other) {
  const std::uint32_t root = find_root(other);
  islands_[find_root(one)] = root;
}

void UvIslands::mend(std::vector<std::uint32_t>& triangles,
                     std::vector<CrowdVertex>& vertices) const {
  for (std::size_t first = 0; first < triangles.size(); first += 3) {
    const std::span corners = std::span(triangles).subspan(first, 3);
    const bool do_last_agree = islands_[corners[1]] == islands_[corners[2]];
    if (do_last_agree && islands_[corners[0]] == islands_[corners[1]]) {
      continue;
    }
    const Uv middle = middles_[corners[do_last_agree ? 1 : 0]];
    for (std::uint32_t& corner : corners) {
      CrowdVertex copy = vertices[corner];
      copy.uv = middle;
      corner = static_cast<std::uint32_t>(vertices.size());
      vertices.push_back(copy);
    }
  }
}

}  // namespace tactus::detail
