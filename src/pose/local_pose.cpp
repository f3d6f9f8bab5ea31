#include "tactus/pose/local_pose.hpp"

#include <bit>
#include <cmath>

#include "math/components.hpp"
#include "pose/units.hpp"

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

/// 2^-bits, within the range of a float. std::ldexp would take as long as the rest of a joint.
float unit_of(int bits) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(127 - std::clamp(bits, -126, 126)) << 23);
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
  for (std::size_t joint = 0; joint < std::min(out.size(), rig.joints.size()); ++joint) {
    const std::int32_t* rows = &values_[joint_slot(joint, 0)];
    const auto real = [&](std::size_t row) {
      return static_cast<float>(rows[row * detail::row_width]);
    };
    const std::array turn{real(0), real(1), real(2), real(3)};
    const float squared =
        turn[0] * turn[0] + turn[1] * turn[1] + turn[2] * turn[2] + turn[3] * turn[3];
    const float to_unit = squared > 0 ? 1 / std::sqrt(squared) : 0;
    const auto vector = [&](std::size_t row, float unit) {
      return std::array{real(row) * unit, real(row + 1) * unit, real(row + 2) * unit};
    };
    out[joint] = {{turn[0] * to_unit, turn[1] * to_unit, turn[2] * to_unit, turn[3] * to_unit},
                  vector(detail::translation_row, unit_of(detail::translation_bits_of(rig, joint))),
                  vector(detail::scale_row, unit_of(detail::scale_bits_of(rig, joint)))};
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
