#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// How a local pose lies in memory: one array of 32-bit values, in rows of eight.
//
// Eight joints make a block of ten rows, one row for each component. Morph weights follow the last
// block, eight to a row. A slot is an index into the whole array.
namespace tactus::detail {

inline constexpr std::size_t row_width = 8;

// The rows of a block. Each channel's components follow its first row as x, y, z and w.
inline constexpr std::size_t rotation_row = 0;
inline constexpr std::size_t translation_row = 4;
inline constexpr std::size_t scale_row = 7;
inline constexpr std::size_t block_rows = 10;
inline constexpr std::size_t block_slots = block_rows * row_width;

// Fraction bits. Those of translations and positions are chosen for each rig.
inline constexpr int rotation_bits = 30;
inline constexpr int scale_bits = 26;
inline constexpr int local_basis_bits = 27;
inline constexpr int basis_bits = 24;
inline constexpr int morph_bits = 20;
inline constexpr int share_bits = 15;
inline constexpr int fine_bits = 30;

inline constexpr std::int32_t rotation_one = 1 << rotation_bits;
inline constexpr std::int32_t scale_one = 1 << scale_bits;
inline constexpr std::int32_t basis_one = 1 << basis_bits;
inline constexpr std::int32_t share_one = 1 << share_bits;

/// The rows of a joint that changes nothing.
inline constexpr std::array<std::int32_t, block_rows> identity_joint{
    0, 0, 0, rotation_one, 0, 0, 0, scale_one, scale_one, scale_one};

/// No baked value is larger than this, so that blending can subtract any two.
inline constexpr std::int32_t value_limit = 1 << 30;

constexpr std::size_t rows_for(std::size_t count) {
  return (count + row_width - 1) / row_width;
}

constexpr std::size_t joint_slot(std::size_t joint, std::size_t row) {
  return joint / row_width * block_slots + row * row_width + joint % row_width;
}

/// A joint's matrix in a model pose fills a cache line.
inline constexpr std::size_t matrix_slots = 2 * row_width;

/// On the way there, its own basis is nine rows of 64-bit values, four joints to a row.
inline constexpr std::size_t basis_slots = std::size_t{9} * 2;

constexpr std::size_t basis_slot(std::size_t joint) {
  return joint / 4 * 4 * basis_slots + joint % 4 * 2;
}

struct PoseLayout {
  std::size_t blocks = 0;
  std::size_t morph_rows = 0;

  [[nodiscard]] constexpr std::size_t rows() const { return blocks * block_rows + morph_rows; }
  [[nodiscard]] constexpr std::size_t slots() const { return rows() * row_width; }

  [[nodiscard]] constexpr std::size_t morph_slot(std::size_t morph) const {
    return blocks * block_slots + morph;
  }

  /// A lane is a joint or a morph, with both counts rounded up to whole rows.
  [[nodiscard]] constexpr std::size_t lanes() const { return (blocks + morph_rows) * row_width; }

  [[nodiscard]] constexpr std::size_t morph_lane(std::size_t morph) const {
    return blocks * row_width + morph;
  }
};

}  // namespace tactus::detail
