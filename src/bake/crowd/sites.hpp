#pragma once

#include <span>
#include <vector>

#include "bake/crowd/welded_mesh.hpp"

namespace tactus::detail {

/// The points of a mesh that can be in different places: those that differ only in how they are lit
/// share a site. Measuring the error is most of a bake, and skins these for every probe.
class Sites {
 public:
  explicit Sites(const WeldedMesh& mesh);

  /// One of each site's points.
  [[nodiscard]] std::span<const std::uint32_t> points() const { return points_; }

  /// Where the bones take each site. `shaped` has every point.
  [[nodiscard]] std::vector<Float3> skin(std::span<const Matrix3x4<float>> bones,
                                         std::span<const PosedVertex> shaped) const;

 private:
  std::vector<std::uint32_t> points_;

  /// Those of each site in turn, and where each site's end.
  std::vector<WeldedMesh::Pull> pulls_;
  std::vector<std::size_t> ends_;
};

}  // namespace tactus::detail
