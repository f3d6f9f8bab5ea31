#include "tactus/pose/model_pose.hpp"

#include <bit>

#include "math/text.hpp"
#include "pose/model_layout.hpp"
#include "pose/units.hpp"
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

/// 2^-bits, without a call to the maths library for every joint.
float step_of(int bits) {
  constexpr int exponent_bias = 127;
  constexpr int mantissa_bits = 23;
  return std::bit_cast<float>((exponent_bias - bits) << mantissa_bits);
}

template <typename Real>
Matrix3x4<Real> to_real(const detail::RigData& rig, const std::int32_t* values, std::size_t joint) {
  const auto basis_step = static_cast<Real>(step_of(detail::basis_bits_of(rig, joint)));
  const auto position_step = static_cast<Real>(step_of(rig.position_bits));
  const std::int32_t* stored = values + joint * matrix_slots;
  Matrix3x4<Real> matrix;
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 4; ++column) {
      const Real step = column == position_column ? position_step : basis_step;
      matrix[row][column] = static_cast<Real>(stored[matrix_slot(row, column)]) * step;
    }
  }
  return matrix;
}

Matrix3x4<float> multiply(const Matrix3x4<float>& a, const Matrix3x4<float>& b) {
  Matrix3x4<float> product;
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 4; ++column) {
      product[row][column] =
          a[row][0] * b[0][column] + a[row][1] * b[1][column] + a[row][2] * b[2][column];
    }
    product[row][position_column] += a[row][position_column];
  }
  return product;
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
  return to_real<double>(rig_.data(), values_.data(), joint);
}

Result<void> ModelPose::skinning_matrices(const Skin& skin, std::span<Matrix3x4<float>> out) const {
  const detail::RigData& rig = rig_.data();
  if (out.size() < skin.bindings.size()) {
    return fail("skin " + detail::quote(skin.name) + " needs room for " +
                std::to_string(skin.bindings.size()) + " matrices");
  }
  const auto outside = [&](std::uint32_t joint) { return joint >= rig.joints.size(); };
  if (std::ranges::any_of(skin.bindings, outside, &Skin::Binding::joint)) {
    return fail("skin " + detail::quote(skin.name) + " belongs to another rig");
  }
  for (std::size_t i = 0; i < skin.bindings.size(); ++i) {
    const Skin::Binding& binding = skin.bindings[i];
    out[i] = multiply(to_real<float>(rig, values_.data(), binding.joint), binding.inverse_bind);
  }
  return {};
}

}  // namespace tactus
