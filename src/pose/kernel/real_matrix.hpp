#pragma once

#include <bit>
#include <cstdint>

#include "pose/kernel/model_layout.hpp"
#include "pose/kernel/units.hpp"
#include "tactus/pack/skin.hpp"

// The exit from a model pose to floating point.
namespace tactus::detail {

/// 2^-bits, without a call to the maths library for every joint.
inline float step_of(int bits) {
  constexpr int exponent_bias = 127;
  constexpr int mantissa_bits = 23;
  static_assert(basis_bits + exponent_limit < exponent_bias);
  return std::bit_cast<float>((exponent_bias - bits) << mantissa_bits);
}

template <typename Real>
Matrix3x4<Real> to_real(const RigData& rig, const std::int32_t* model, std::size_t joint) {
  const auto basis_step = static_cast<Real>(step_of(basis_bits_of(rig, joint)));
  const auto position_step = static_cast<Real>(step_of(rig.position_bits));
  const std::int32_t* stored = model + joint * matrix_slots;
  Matrix3x4<Real> matrix;
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 4; ++column) {
      const Real step = column == position_column ? position_step : basis_step;
      matrix[row][column] = static_cast<Real>(stored[matrix_slot(row, column)]) * step;
    }
  }
  return matrix;
}

}  // namespace tactus::detail
