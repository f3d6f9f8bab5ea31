#include "pose/kernel/scalar_matrices.hpp"

#include "pose/kernel/model_layout.hpp"

namespace tactus::detail::scalar {
namespace {

Matrix3x4<float> local_matrix(const RigData& rig, const std::int32_t* pose, std::size_t joint) {
  std::array<float, block_rows> values{};
  for (std::size_t row = 0; row < block_rows; ++row) {
    const std::size_t slot = joint_slot(joint, row);
    values[row] = static_cast<float>(pose[slot]) * rig.slot_units[slot];
  }
  const auto [x, y, z, w, tx, ty, tz, sx, sy, sz] = values;

  // The 1 is too small to count, unless a blend has left nothing of the rotation.
  const float factor = 2 / ((x * x + y * y) + (z * z + w * w) + 1);
  const float fx = x * factor;
  const float fy = y * factor;
  const float fz = z * factor;
  return {{{(1 - fz * z - fy * y) * sx, (fx * y - fz * w) * sy, (fx * z + fy * w) * sz, tx},
           {(fx * y + fz * w) * sx, (1 - fz * z - fx * x) * sy, (fy * z - fx * w) * sz, ty},
           {(fx * z - fy * w) * sx, (fy * z + fx * w) * sy, (1 - fx * x - fy * y) * sz, tz}}};
}

Matrix3x4<float> product(const Matrix3x4<float>& left, const Matrix3x4<float>& right) {
  Matrix3x4<float> out;
  for (std::size_t row = 0; row < 3; ++row) {
    const auto [x, y, z, position] = left[row];
    for (std::size_t column = 0; column < 4; ++column) {
      out[row][column] = (x * right[0][column] + y * right[1][column]) +
                         (z * right[2][column] + (column == position_column ? position : 0));
    }
  }
  return out;
}

}  // namespace

void to_matrices(const RigData& rig, const std::int32_t* pose, Matrix3x4<float>* matrices,
                 PrefetchRange /*upcoming*/) {
  for (std::size_t joint = 0; joint < rig.joints.size(); ++joint) {
    const Matrix3x4<float> local = local_matrix(rig, pose, joint);
    const std::int32_t parent = rig.joints[joint].parent;
    matrices[joint] = parent == no_parent ? local : product(matrices[parent], local);
  }
}

void to_floats(std::span<const ColumnUnits> units, const std::int32_t* model,
               Matrix3x4<float>* out) {
  for (std::size_t joint = 0; joint < units.size(); ++joint) {
    for (std::size_t row = 0; row < 3; ++row) {
      for (std::size_t column = 0; column < 4; ++column) {
        const std::int32_t stored = model[joint * matrix_slots + matrix_slot(row, column)];
        out[joint][row][column] = static_cast<float>(stored) * units[joint][column];
      }
    }
  }
}

void skin(const Matrix3x4<float>* matrices, std::span<const Skin::Binding> bindings,
          Matrix3x4<float>* out) {
  for (const auto& [joint, inverse_bind] : bindings) {
    *out++ = product(matrices[joint], inverse_bind);
  }
}

}  // namespace tactus::detail::scalar
