#include "values/vectors.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "errors.hpp"
#include "tactus/import/godot.hpp"
#include "tactus/math/real.hpp"
#include "tactus/source/geometry.hpp"
#include "values/transforms.hpp"

namespace tactus::godot {

source::Vector to_doubles(const gd::Vector3& v) {
  return {static_cast<double>(v.x), static_cast<double>(v.y), static_cast<double>(v.z)};
}

gd::Quaternion to_engine(const Quat& q) {
  const gd::Quaternion near{to_float(q.x), to_float(q.y), to_float(q.z), to_float(q.w)};
  const float size =
      std::sqrt(near.x * near.x + near.y * near.y + near.z * near.z + near.w * near.w);
  return size > 0 ? gd::Quaternion{near.x / size, near.y / size, near.z / size, near.w / size}
                  : gd::Quaternion();
}

gd::Basis to_basis(const Quat& rotation, const Vec3& scale) {
  const gd::Quaternion q = to_engine(rotation);
  const source::Matrix matrix =
      source::to_matrix({.rotation = {static_cast<double>(q.x), static_cast<double>(q.y),
                                      static_cast<double>(q.z), static_cast<double>(q.w)},
                         .scale = to_doubles(to_engine(scale))});
  return to_engine(matrix).basis;
}

source::Transform to_source(const gd::Transform3D& transform) {
  return split_transform_3d(std::bit_cast<std::array<float, 12>>(transform));
}

Placement to_placement(const gd::Transform3D& transform) {
  const source::Matrix matrix = to_matrix(transform);
  const std::array axes{source::column(matrix, 0), source::column(matrix, 1),
                        source::column(matrix, 2)};

  // A power of two is exact, and leaves the axes of a tiny or a huge model their precision.
  int exponent = 0;
  std::frexp(std::max({source::length(axes[0]), source::length(axes[1]), source::length(axes[2])}),
             &exponent);
  const double scale = std::ldexp(1.0, std::clamp(exponent - 1, -Fixed::fraction_bits, 40));
  Placement placement{.position = to_fixed_vector(transform.origin), .scale = to_fixed(scale)};
  std::ranges::transform(axes, placement.axes.begin(), [&](const source::Vector& axis) {
    return Vec3{to_fixed(axis[0] / scale), to_fixed(axis[1] / scale), to_fixed(axis[2] / scale)};
  });
  return placement;
}

gd::PackedInt64Array to_raw(std::initializer_list<Fixed> numbers) {
  return gd::array_of<gd::PackedInt64Array>(numbers, &Fixed::raw);
}

gd::PackedInt64Array to_raw(const Vec3& v) {
  return to_raw({v.x, v.y, v.z});
}

Vec3 to_fixed_vector(const source::Vector& v) {
  return {to_fixed(v[0]), to_fixed(v[1]), to_fixed(v[2])};
}

Vec3 to_fixed_vector(const gd::Vector3& v) {
  return to_fixed_vector(to_doubles(v));
}

Vec3 to_fixed_vector(const gd::Variant& value, std::string_view what) {
  if (value.is<gd::Vector3>()) {
    return to_fixed_vector(value.as<gd::Vector3>());
  }
  const auto array = value.as<gd::PackedInt64Array>();
  const std::span<const std::int64_t> raw = array.items();
  if (!value.is<gd::PackedInt64Array>() || raw.size() != 3) {
    refuse(what, " must be a Vector3, or a PackedInt64Array of 3 fixed-point numbers");
  }
  return {Fixed::from_raw(raw[0]), Fixed::from_raw(raw[1]), Fixed::from_raw(raw[2])};
}

}  // namespace tactus::godot
