#include "bake/crowd/mesh/unique_positions.hpp"

#include <set>

#include "tactus/math/compiler.hpp"

namespace tactus::detail {
namespace {

/// The last lane of each is spare.
struct BoneColumns {
  FloatLanes x;
  FloatLanes y;
  FloatLanes z;
  FloatLanes origin;
};

BoneColumns columns_of(const Matrix3x4<float>& rows) {
  const auto column = [&](std::size_t index) {
    return FloatLanes{rows[0][index], rows[1][index], rows[2][index], 0};
  };
  return {column(0), column(1), column(2), column(3)};
}

}  // namespace

UniquePositions::UniquePositions(const WeldedMesh& mesh) {
  std::vector<bool> is_shaped(mesh.points.size());
  for (const WeldedMesh::Shape& shape : mesh.shapes) {
    for (const WeldedMesh::Shape::Offset& offset : shape.offsets) {
      is_shaped[offset.point] = true;
    }
  }
  std::set<std::pair<Float3, std::vector<WeldedMesh::BoneWeight>>> known;
  for (std::uint32_t index = 0; index < mesh.points.size(); ++index) {
    const WeldedMesh::Point& point = mesh.points[index];
    if (is_shaped[index] || known.emplace(point.unposed.position, point.weights).second) {
      points_.push_back(index);
      weights_.insert(weights_.end(), point.weights.begin(), point.weights.end());
      ends_.push_back(weights_.size());
    }
  }
}

std::vector<Float3> UniquePositions::skin(std::span<const Matrix3x4<float>> bones,
                                          std::span<const PosedVertex> shaped) const {
  std::vector<BoneColumns> columns(bones.size());
  std::ranges::transform(bones, columns.begin(), columns_of);
  std::vector<Float3> positions(points_.size());
  std::size_t influence = 0;
  for (std::size_t index = 0; index < points_.size(); ++index) {
    const auto [x, y, z] = shaped[points_[index]].position;
    FloatLanes sum{};
    for (; influence < ends_[index]; ++influence) {
      const BoneColumns& bone = columns[weights_[influence].bone];
      sum += weights_[influence].weight * (x * bone.x + y * bone.y + (z * bone.z + bone.origin));
    }
    positions[index] = {sum[0], sum[1], sum[2]};
  }
  return positions;
}

}  // namespace tactus::detail
