#pragma once

#include <initializer_list>
#include <string_view>

#include "bind/variant.hpp"
#include "tactus/math/quaternion.hpp"
#include "tactus/pose/hit_shapes.hpp"
#include "tactus/source/model.hpp"

// Vectors and rotations between the engine, the baker and fixed point.
namespace tactus::godot {

inline float to_float(Fixed value) {
  return static_cast<float>(value.raw()) * (1.0F / Fixed::raw_one);
}

inline gd::Vector2 to_engine(const Vec2& v) {
  return {to_float(v.x), to_float(v.y)};
}

inline gd::Vector3 to_engine(const Vec3& v) {
  return {to_float(v.x), to_float(v.y), to_float(v.z)};
}

source::Vector to_doubles(const gd::Vector3& v);

/// Normalised again, since the engine checks more finely than Fixed can hold.
gd::Quaternion to_engine(const Quat& q);

gd::Basis to_basis(const Quat& rotation, const Vec3& scale);

/// Any shear is lost.
source::Transform to_source(const gd::Transform3D& transform);

/// With any mirroring, stretch and shear.
Placement to_placement(const gd::Transform3D& transform);

/// Their raw Q48.16 integers.
gd::PackedInt64Array to_raw(std::initializer_list<Fixed> numbers);
gd::PackedInt64Array to_raw(const Vec3& v);

Vec3 to_fixed_vector(const source::Vector& v);
Vec3 to_fixed_vector(const gd::Vector3& v);

/// From a Vector3, or three raw integers. `what` names it in an error.
Vec3 to_fixed_vector(const gd::Variant& value, std::string_view what);

}  // namespace tactus::godot
