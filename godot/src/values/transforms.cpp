#include "values/transforms.hpp"

#include <algorithm>

#include "tactus/math/real.hpp"
#include "values/vectors.hpp"

namespace tactus::godot {
namespace {

source::Matrix matrix_with_columns(const std::array<source::Vector, 4>& columns) {
  source::Matrix matrix{};
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      matrix[row][column] = columns[column][row];
    }
  }
  return matrix;
}

source::Vector real_vector(const Vec3& v) {
  return {to_double(v.x), to_double(v.y), to_double(v.z)};
}

/// A BoneAttachment3D is not moved until the frame ends, and so not at all in a rollback.
gd::Transform3D local_transform_of(const gd::Node3D& node, const gd::Node3D& parent) {
  static const gd::ConstantName bone_index("bone_idx");
  if (parent && node.is_class("BoneAttachment3D") && !node.get("override_pose").as<bool>()) {
    const auto skeleton = parent.as<gd::Skeleton3D>();
    const auto bone = node.get(bone_index).as<std::int64_t>();
    if (skeleton && bone >= 0 && bone < skeleton.get_bone_count()) {
      return skeleton.get_bone_global_pose(bone);
    }
  }
  return node.get_transform();
}

}  // namespace

source::Matrix to_matrix(const gd::Transform3D& transform) {
  const auto& [top, middle, bottom] = transform.basis.rows;
  return matrix_with_columns(
      {to_doubles({top.x, middle.x, bottom.x}), to_doubles({top.y, middle.y, bottom.y}),
       to_doubles({top.z, middle.z, bottom.z}), to_doubles(transform.origin)});
}

source::Matrix to_matrix(const Placement& placement) {
  const auto& [x, y, z, w] = placement.rotation;
  const double scale = to_double(placement.scale);
  const source::Matrix outer = source::to_matrix(
      {real_vector(placement.position),
       source::normalized(source::Rotation{to_double(x), to_double(y), to_double(z), to_double(w)}),
       {scale, scale, scale}});
  const auto& axes = placement.axes;
  return source::multiply(outer, matrix_with_columns({real_vector(axes[0]), real_vector(axes[1]),
                                                      real_vector(axes[2])}));
}

gd::Transform3D to_engine(const source::Matrix& matrix) {
  const auto narrowed = [](double x, double y, double z) {
    return gd::Vector3{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
  };
  gd::Transform3D transform{.origin = narrowed(matrix[0][3], matrix[1][3], matrix[2][3])};
  for (std::size_t row = 0; row < 3; ++row) {
    transform.basis.rows[row] = narrowed(matrix[row][0], matrix[row][1], matrix[row][2]);
  }
  return transform;
}

Placement split_into_placement(const source::Matrix& matrix) {
  const source::Rotation turn = to_source(to_engine(matrix)).rotation;
  Placement placement{to_fixed_vector(source::position(matrix)),
                      {to_fixed(turn[0]), to_fixed(turn[1]), to_fixed(turn[2]), to_fixed(turn[3])},
                      std::max(to_fixed(source::largest_scale(matrix)), Fixed::from_raw(1))};
  const source::Matrix unturned =
      source::multiply(source::to_matrix({.rotation = source::conjugate(turn)}), matrix);
  for (std::size_t axis = 0; axis < placement.axes.size(); ++axis) {
    placement.axes[axis] = to_fixed_vector(
        source::scaled(source::column(unturned, axis), 1 / to_double(placement.scale)));
  }
  return placement;
}

source::Matrix world_matrix_of(const gd::Node3D& node) {
  source::Matrix matrix = source::identity;
  for (gd::Node3D step = node; step;) {
    gd::Node3D parent = step.get_parent_node_3d();
    matrix = source::multiply(to_matrix(local_transform_of(step, parent)), matrix);
    step = std::move(parent);
  }
  return matrix;
}

source::Matrix inverse_world_matrix_of(const gd::Node3D& node) {
  return source::inverted(world_matrix_of(node)).value_or(source::identity);
}

}  // namespace tactus::godot
