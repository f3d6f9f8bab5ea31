#include "tactus/pose/model_pose.hpp"

#include "pack/units.hpp"
#include "pose/kernel/model_layout.hpp"
#include "tactus/math/hash.hpp"

namespace tactus {
namespace {

using detail::matrix_slot;
using detail::matrix_slots;
using detail::position_column;

Vec3 read_column(const std::int32_t* matrix, std::size_t column, int bits) {
  return {detail::stored_to_fixed(matrix[matrix_slot(0, column)], bits),
          detail::stored_to_fixed(matrix[matrix_slot(1, column)], bits),
          detail::stored_to_fixed(matrix[matrix_slot(2, column)], bits)};
}

}  // namespace

ModelPose::ModelPose(Rig rig)
    : rig_(std::move(rig)), values_(detail::model_morph_slot(rig_.data(), rig_.morph_count())) {}

Vec3 ModelPose::position(std::size_t joint) const {
  return read_column(&values_[joint * matrix_slots], position_column, rig_.data().position_bits);
}

std::array<Vec3, 3> ModelPose::basis(std::size_t joint) const {
  const std::int32_t* matrix = &values_[joint * matrix_slots];
  const int bits = detail::basis_bits_of(rig_.data(), joint);
  return {read_column(matrix, 0, bits), read_column(matrix, 1, bits), read_column(matrix, 2, bits)};
}

Fixed ModelPose::morph_weight(std::size_t morph) const {
  const std::int32_t weight = values_[detail::model_morph_slot(rig_.data(), morph)];
  return detail::stored_to_fixed(weight, detail::morph_bits);
}

std::uint64_t ModelPose::checksum() const {
  // Taken column by column, so that it does not depend on the layout in memory.
  std::uint64_t hash = 0;
  for (std::size_t joint = 0; joint < rig_.joint_count(); ++joint) {
    std::array<std::int32_t, 12> columns{};
    for (std::size_t i = 0; i < columns.size(); ++i) {
      columns[i] = values_[joint * matrix_slots + matrix_slot(i % 3, i / 3)];
    }
    hash = hash_bytes(std::as_bytes(std::span(columns)), hash);
  }
  const auto morphs = std::span(values_).subspan(detail::model_morph_slot(rig_.data(), 0));
  return hash_bytes(std::as_bytes(morphs), hash);
}

Matrix3x4<double> ModelPose::matrix(std::size_t joint) const {
  const auto axis_unit = static_cast<double>(detail::unit_of(basis_bits_of(rig_.data(), joint)));
  const auto position_unit = static_cast<double>(detail::unit_of(rig_.data().position_bits));
  Matrix3x4<double> matrix;
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 4; ++column) {
      matrix[row][column] = values_[joint * matrix_slots + matrix_slot(row, column)] *
                            (column == position_column ? position_unit : axis_unit);
    }
  }
  return matrix;
}

}  // namespace tactus
