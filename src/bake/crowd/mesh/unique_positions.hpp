#pragma once

#include <span>
#include <vector>

#include "bake/crowd/mesh/welded_mesh.hpp"

namespace tactus::detail {

/// The points of a mesh that can be in different places: those that differ only in how they are lit
/// share one. Measuring the error is most of a bake, and skins these for every probe.
class UniquePositions {
 public:
  explicit UniquePositions(const WeldedMesh& mesh);

  /// One point for each.
  [[nodiscard]] std::span<const std::uint32_t> points() const { return points_; }

  /// Where the bones take each position. `shaped` has every point.
  [[nodiscard]] std::vector<Float3> skin(std::span<const Matrix3x4<float>> bones,
                                         std::span<const PosedVertex> shaped) const;

 private:
  std::vector<std::uint32_t> points_;

  /// Those of each position in turn, and where they end.
  std::vector<WeldedMesh::BoneWeight> weights_;
  std::vector<std::size_t> ends_;
};

}  // namespace tactus::detail
