#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "crowd/texels.hpp"
#include "tactus/bake/crowd.hpp"

namespace tactus::detail {

/// Every mesh of a model as one, in about the model's own space. Vertices that always move alike
/// share a point.
struct WeldedMesh {
  struct BoneWeight {
    std::uint32_t bone = 0;
    float weight = 0;

    friend auto operator<=>(const BoneWeight&, const BoneWeight&) = default;
  };

  struct Point {
    PosedVertex unposed;

    /// Heaviest first, and they add up to 1.
    std::vector<BoneWeight> weights;
  };

  /// A morph target, or one supplied frame.
  struct Shape {
    struct Offset {
      std::uint32_t point = 0;
      Float3 position{};
      Float3 normal{};
    };

    /// Null for a morph target.
    const SuppliedFrames* supplied = nullptr;

    /// Of the morph, or of the frame.
    std::size_t index = 0;
    std::vector<Offset> offsets;
  };

  Skin bones;
  std::vector<Point> points;
  std::vector<Shape> shapes;

  /// The triangles whose points have no normals of their own, and take the average of these.
  std::vector<std::array<std::uint32_t, 3>> smoothed_triangles;

  /// With one level each. A vertex's first column is its point, and it has no position yet.
  std::vector<CrowdSurface> surfaces;
};

/// Scales the weights to add up to 1.
void normalize_weights(std::vector<WeldedMesh::BoneWeight>& weights);

Matrix3x4<float> blend_matrices(std::span<const Matrix3x4<float>> bones,
                                const std::vector<WeldedMesh::BoneWeight>& weights);

/// The result points into `supplied`.
WeldedMesh weld(const source::Model& model, const Pack& pack,
                const std::vector<SuppliedFrames>& supplied);

}  // namespace tactus::detail
