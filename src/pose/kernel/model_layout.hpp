#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "pack/rig_data.hpp"

// How a model pose lies in memory: a cache line for each joint's matrix, then the morph weights.
//
// A matrix is two rows of eight values, each with two columns interleaved, since wide multiplies
// take every other lane. The columns are the x, y and z axes and the position.
namespace tactus::detail {

inline constexpr std::size_t position_column = 3;

constexpr std::size_t matrix_slot(std::size_t row, std::size_t column) {
  return column / 2 * row_width + 2 * row + column % 2;
}

inline std::size_t model_morph_slot(const RigData& rig, std::size_t morph) {
  return rig.joints.size() * matrix_slots + morph;
}

/// The parent of every root.
alignas(64) inline constexpr std::array<std::int32_t, matrix_slots> identity_matrix = [] {
  std::array<std::int32_t, matrix_slots> matrix{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    matrix[matrix_slot(axis, axis)] = basis_one;
  }
  return matrix;
}();

}  // namespace tactus::detail
