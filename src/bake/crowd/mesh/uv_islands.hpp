#pragma once

#include <optional>
#include <vector>

#include "bake/crowd/mesh/welded_mesh.hpp"

namespace tactus::detail {

/// The pieces of one UV set that hang together. A triangle with corners on two of them would show
/// all that lies between, so simplifying must not leave one.
class UvIslands {
 public:
  /// There is a UV for each of the surface's vertices.
  UvIslands(const WeldedMesh& mesh, const CrowdSurface& surface, std::span<const Float2> uvs);

  /// For such a triangle, a single UV from one of its islands.
  [[nodiscard]] std::optional<Float2> stand_in_for(std::span<const std::uint32_t> corners) const;

 private:
  std::uint32_t find_root(std::uint32_t vertex);
  void join(std::uint32_t one, std::uint32_t other);

  // For each vertex: one that stands for its island, and the middle of one of its triangles.
  std::vector<std::uint32_t> islands_;
  std::vector<Float2> middles_;
};

/// Gives each coarse triangle that spans two islands a single color, by adding copies of its
/// vertices. They have the same columns, and so add nothing to the frames.
void mend_uv_seams(const WeldedMesh& mesh, const CrowdSurface& welded, CrowdSurface& surface);

}  // namespace tactus::detail
