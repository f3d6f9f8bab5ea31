#include "tactus/pose/local_pose.hpp"

#include <cmath>

#include "math/components.hpp"
#include "pack/units.hpp"
#include "tactus/math/compiler.hpp"

namespace tactus {
namespace {

using Values = detail::AlignedVector<std::int32_t>;
using detail::joint_slot;

Vec3 read_vector(const Values& values, std::size_t joint, std::size_t row, int bits) {
  return {detail::stored_to_fixed(values[joint_slot(joint, row)], bits),
          detail::stored_to_fixed(values[joint_slot(joint, row + 1)], bits),
          detail::stored_to_fixed(values[joint_slot(joint, row + 2)], bits)};
}

void write_vector(Values& values, std::size_t joint, std::size_t row, int bits, const Vec3& v) {
  values[joint_slot(joint, row)] = detail::fixed_to_stored(v.x, bits);
  values[joint_slot(joint, row + 1)] = detail::fixed_to_stored(v.y, bits);
  values[joint_slot(joint, row + 2)] = detail::fixed_to_stored(v.z, bits);
}

using RealBlock = std::array<float, detail::block_slots>;

/// With its rotations normalised. Out of line and not unrolled, both loops become SIMD.
TACTUS_NOINLINE void to_real_block(const std::int32_t* values, const float* units, RealBlock& out) {
  for (std::size_t slot = 0; slot < out.size(); ++slot) {
    out[slot] = static_cast<float>(values[slot]) * units[slot];
  }
  TACTUS_UNROLL(1)
  for (std::size_t lane = 0; lane < detail::row_width; ++lane) {
    float& x = out[lane];
    float& y = out[lane + detail::row_width];
    float& z = out[lane + 2 * detail::row_width];
    float& w = out[lane + 3 * detail::row_width];

    // The 1 is too small to count, unless a blend has left nothing of the rotation.
    const float to_unit = 1 / std::sqrt(1 + x * x + y * y + z * z + w * w);
    x *= to_unit;
    y *= to_unit;
    z *= to_unit;
    w *= to_unit;
  }
}

}  // namespace

LocalPose::LocalPose(Rig rig) : rig_(std::move(rig)), values_(rig_.data().rest_pose) {}

Quat LocalPose::rotation(std::size_t joint) const {
  // Blending leaves rotations short. Their unit does not matter to normalize().
  const auto component = [&](std::size_t axis) {
    return Fixed::from_raw(values_[joint_slot(joint, detail::rotation_row + axis)]);
  };
  return normalize(Quat{component(0), component(1), component(2), component(3)});
}

Vec3 LocalPose::translation(std::size_t joint) const {
  const int bits = detail::translation_bits_of(rig_.data(), joint);
  return read_vector(values_, joint, detail::translation_row, bits);
}

Vec3 LocalPose::scale(std::size_t joint) const {
  return read_vector(values_, joint, detail::scale_row, detail::scale_bits_of(rig_.data(), joint));
}

Fixed LocalPose::morph_weight(std::size_t morph) const {
  return detail::stored_to_fixed(values_[rig_.data().layout.morph_slot(morph)], detail::morph_bits);
}

void LocalPose::to_real(std::span<RealTransform> out) const {
  const detail::RigData& rig = rig_.data();
  const std::size_t count = std::min(out.size(), rig.joints.size());
  RealBlock rows{};
  for (std::size_t first = 0; first < count; first += detail::row_width) {
    const std::size_t block = joint_slot(first, 0);
    to_real_block(&values_[block], &rig.slot_units[block], rows);
    for (std::size_t joint = first; joint < std::min(first + detail::row_width, count); ++joint) {
      const auto real = [&](std::size_t row) {
        return rows[row * detail::row_width + joint - first];
      };
      const auto vector = [&](std::size_t row) {
        return std::array{real(row), real(row + 1), real(row + 2)};
      };
      RealTransform& transform = out[joint];
      transform.rotation = {real(0), real(1), real(2), real(3)};
      transform.translation = vector(detail::translation_row);
      transform.scale = vector(detail::scale_row);
    }
  }
}

void LocalPose::set_rotation(std::size_t joint, const Quat& rotation) {
  const auto unit = detail::unit_rotation(rotation);
  constexpr int dropped_bits = detail::Precise::fraction_bits - detail::rotation_bits;
  for (std::size_t axis = 0; axis < unit.size(); ++axis) {
    values_[joint_slot(joint, detail::rotation_row + axis)] =
        static_cast<std::int32_t>(detail::round_shift(unit[axis].raw(), dropped_bits));
  }
}

void LocalPose::set_translation(std::size_t joint, const Vec3& translation) {
  const int bits = detail::translation_bits_of(rig_.data(), joint);
  write_vector(values_, joint, detail::translation_row, bits, translation);
}

void LocalPose::set_scale(std::size_t joint, const Vec3& scale) {
  write_vector(values_, joint, detail::scale_row, detail::scale_bits_of(rig_.data(), joint), scale);
}

}  // namespace tactus
