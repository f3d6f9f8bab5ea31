#include "bake/crowd/mesh/uv_islands.hpp"

#include <map>
#include <numeric>

namespace tactus::detail {

UvIslands::UvIslands(const WeldedMesh& mesh, const CrowdSurface& surface,
                     std::span<const Float2> uvs)
    : islands_(surface.vertices.size()), middles_(surface.vertices.size()) {
  std::iota(islands_.begin(), islands_.end(), 0);
  const std::span triangles(surface.levels.front());
  for (std::size_t first = 0; first < triangles.size(); first += 3) {
    Float2 middle{};
    for (const std::uint32_t vertex : triangles.subspan(first, 3)) {
      const auto [u, v] = uvs[vertex];
      middle = {middle[0] + u / 3, middle[1] + v / 3};
    }
    for (const std::uint32_t vertex : triangles.subspan(first, 3)) {
      middles_[vertex] = middle;
      join(vertex, triangles[first]);
    }
  }
  // A hard edge parts vertices, but not the texture.
  std::map<std::pair<Float3, Float2>, std::uint32_t> alike;
  for (std::uint32_t index = 0; index < islands_.size(); ++index) {
    const CrowdVertex& vertex = surface.vertices[index];
    const Float3& place = mesh.points[vertex.columns[0]].unposed.position;
    join(index, alike.try_emplace({place, uvs[index]}, index).first->second);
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

std::optional<Float2> UvIslands::stand_in_for(std::span<const std::uint32_t> corners) const {
  const bool do_last_agree = islands_[corners[1]] == islands_[corners[2]];
  if (do_last_agree && islands_[corners[0]] == islands_[corners[1]]) {
    return std::nullopt;
  }
  return middles_[corners[do_last_agree ? 1 : 0]];
}

void mend_uv_seams(const WeldedMesh& mesh, const CrowdSurface& welded, CrowdSurface& surface) {
  std::vector<Float2> first_uvs(welded.vertices.size());
  std::ranges::transform(welded.vertices, first_uvs.begin(), &CrowdVertex::uv);
  const UvIslands first_islands(mesh, welded, first_uvs);
  std::optional<UvIslands> second_islands;
  if (!welded.second_uvs.empty()) {
    second_islands.emplace(mesh, welded, welded.second_uvs);
  }
  const auto mend = [&](std::span<std::uint32_t> corners) {
    const std::optional uv = first_islands.stand_in_for(corners);
    const std::optional second_uv =
        second_islands ? second_islands->stand_in_for(corners) : std::nullopt;
    if (!uv && !second_uv) {
      return;
    }
    for (std::uint32_t& corner : corners) {
      CrowdVertex copy = surface.vertices[corner];
      copy.uv = uv.value_or(copy.uv);
      if (second_islands) {
        surface.second_uvs.push_back(second_uv.value_or(welded.second_uvs[corner]));
      }
      corner = static_cast<std::uint32_t>(surface.vertices.size());
      surface.vertices.push_back(copy);
    }
  };
  for (std::vector<std::uint32_t>& level : surface.levels) {
    for (std::size_t first = 0; first < level.size(); first += 3) {
      mend(std::span(level).subspan(first, 3));
    }
  }
}

}  // namespace tactus::detail
