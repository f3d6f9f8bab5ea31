#include "bake/crowd/sites.hpp"

#include <set>

namespace tactus::detail {
namespace {

/// GCC and Clang keep it in one register on any processor. Its last lane is spare.
using SiteLanes = float __attribute__((vector_size(4 * sizeof(float))));

struct BoneColumns {
  SiteLanes x;
  SiteLanes y;
  SiteLanes z;
  SiteLanes origin;
};

BoneColumns columns_of(const Matrix3x4<float>& rows) {
  const auto column = [&](std::size_t index) {
    return SiteLanes{rows[0][index], rows[1][index], rows[2][index], 0};
  };
  return {column(0), column(1), column(2), column(3)};
}

}  // namespace

Sites::Sites(const WeldedMesh& mesh) {
  std::vector<bool> is_shaped(mesh.points.size());
  for (const WeldedMesh::Shape& shape : mesh.shapes) {
    for (const WeldedMesh::Shape::Offset& offset : shape.offsets) {
      is_shaped[offset.point] = true;
    }
  }
  std::set<std::pair<Float3, std::vector<WeldedMesh::Pull>>> known;
  for (std::uint32_t index = 0; index < mesh.points.size(); ++index) {
    const WeldedMesh::Point& point = mesh.points[index];
    if (is_shaped[index] || known.emplace(point.unposed.position, point.pulls).second) {
      points_.push_back(index);
      pulls_.insert(pulls_.end(), point.pulls.begin(), point.pulls.end());
      ends_.push_back(pulls_.size());
    }
  }
}

std::vector<Float3> Sites::skin(std::span<const Matrix3x4<float>> bones,
                                std::span<const PosedVertex> shaped) const {
  std::vector<BoneColumns> columns(bones.size());
  std::ranges::transform(bones, columns.begin(), columns_of);
  std::vector<Float3> positions(points_.size());
  std::size_t pull = 0;
  for (std::size_t site = 0; site < points_.size(); ++site) {
    const auto [x, y, z] = shaped[points_[site]].position;
    SiteLanes sum{};
    for (; pull < ends_[site]; ++pull) {
      const BoneColumns& bone = columns[pulls_[pull].bone];
      sum += pulls_[pull].weight * (x * bone.x + y * bone.y + (z * bone.z + bone.origin));
    }
    positions[site] = {sum[0], sum[1], sum[2]};
  }
  return positions;
}

}  // namespace tactus::detail
