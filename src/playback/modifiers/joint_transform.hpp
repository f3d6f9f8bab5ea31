#pragma once

#include <cstdint>

#include "math/q28.hpp"
#include "pack/rig_data.hpp"
#include "pack/units.hpp"

namespace tactus::detail {

/// A joint's index, or `no_parent` for the model's own space.
using Joint = std::int32_t;

/// No component of a point has more bits than this, so that any two can be subtracted.
inline constexpr int point_bits = 30;

inline q28::Vector stored_vector(const Vec3& v, int bits) {
  return {fixed_to_stored(v.x, bits), fixed_to_stored(v.y, bits), fixed_to_stored(v.z, bits)};
}

/// One joint of a local pose. Lengths are in the rig's stored units.
///
/// "Out" is from the joint's space to its parent's, and "in" is the other way. A point that would
/// leave the stored range is drawn in towards the origin.
struct JointTransform {
  q28::Rotation rotation;
  q28::Vector translation;

  /// With `scale_bits` fraction bits.
  q28::Vector scale = unscaled;

  static constexpr q28::Vector unscaled{scale_one, scale_one, scale_one};

  /// `first` is the joint's slot in its block's first row.
  static JointTransform load(const std::int32_t* first) {
    const auto vector = [&](std::size_t row) {
      return q28::Vector{first[row * row_width], first[(row + 1) * row_width],
                         first[(row + 2) * row_width]};
    };
    return {q28::normalized({vector(rotation_row), first[(rotation_row + 3) * row_width]}),
            vector(translation_row), vector(scale_row)};
  }

  [[nodiscard]] q28::Vector scaled(const q28::Vector& v) const {
    if (scale == unscaled) [[likely]] {
      return v;
    }
    const auto [x, y, z] = shrunk(v, point_bits + 1);
    return q28::shrunk(
        {x * scale.x >> scale_bits, y * scale.y >> scale_bits, z * scale.z >> scale_bits},
        point_bits);
  }

  /// An axis with no size gives zero.
  [[nodiscard]] q28::Vector without_scale(const q28::Vector& v) const {
    if (scale == unscaled) [[likely]] {
      return v;
    }
    const auto divided = [](q28::Number value, q28::Number by) {
      return by != 0 ? value * scale_one / by : 0;
    };
    return q28::shrunk({divided(v.x, scale.x), divided(v.y, scale.y), divided(v.z, scale.z)},
                       point_bits);
  }

  /// The joints above a rig's hips seldom are, and every target passes through them.
  [[nodiscard]] bool is_turned() const { return rotation.v != q28::Vector(); }

  [[nodiscard]] q28::Vector vector_out(const q28::Vector& v) const {
    return is_turned() ? rotate(rotation, scaled(v)) : scaled(v);
  }

  [[nodiscard]] q28::Vector vector_in(const q28::Vector& v) const {
    return without_scale(is_turned() ? rotate(inverse(rotation), v) : v);
  }

  [[nodiscard]] q28::Vector point_out(const q28::Vector& point) const {
    return shrunk(translation + vector_out(point), point_bits);
  }

  [[nodiscard]] q28::Vector point_in(const q28::Vector& point) const {
    return shrunk(vector_in(point - translation), point_bits);
  }

  /// How the joint's space is turned. A negative scale is half a turn, perhaps with all three axes
  /// reversed, and reversing them all changes no rotation.
  [[nodiscard]] q28::Rotation space_rotation() const {
    const bool x = scale.x < 0;
    const bool y = scale.y < 0;
    const bool z = scale.z < 0;
    if (x == y && y == z) [[likely]] {
      return rotation;
    }
    return rotation *
           q28::Rotation{{y == z ? q28::one : 0, x == z ? q28::one : 0, x == y ? q28::one : 0}, 0};
  }
};

}  // namespace tactus::detail
