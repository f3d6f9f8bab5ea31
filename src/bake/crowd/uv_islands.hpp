#pragma once

#include <vector>

#include "bake/crowd/welded_mesh.hpp"

namespace tactus::detail {

/// The pieces of a surface's texture that hang together. A triangle with corners on two of them
/// would show all that lies between, so simplifying must not leave one.
class UvIslands {
 public:
  UvIslands(const WeldedMesh& mesh, const CrowdSurface& surface);

  /// Gives each such triangle a single color from one of its islands, by adding copies of its
  /// vertices. They have the same columns, and so add nothing to the frames.
  void mend(std::vector<std::uint32_t>& triangles, std::vector<CrowdVertex>& vertices) const;

 private:
  using Uv = std::array<float, 2>;

  std::uint32_t find_root(std::uint32_t vertex);
  void join(std::uint32_t one, std::uint32_t other);

  // For each vertex: one that stands for its island, and the middle of one of its triangles.
  std::vector<std::uint32_t> islands_;
  std::vector<Uv> middles_;
};

}  // namespace tactus::detail
