#pragma once

#include <string>

#include "bind/variant.hpp"
#include "tactus/math/quaternion.hpp"
#include "tactus/playback/parameter.hpp"

// A player's declared parameters. Each is kept as a dictionary, so that it can be saved and
// inspected.
namespace tactus::godot {

/// It throws if the record is not valid.
Parameter parameter_of(const std::string& name, const gd::Variant& record);

/// Equal for parameters that peers may share.
std::uint64_t hash_of(const Parameter& parameter);

/// A script's number, vector or rotation, in fixed point.
struct ParameterNumbers {
  Vec3 values;
  std::size_t size = 1;

  /// The last of a rotation.
  Fixed w;

  /// Each float is rounded to the nearest. It throws for any other type, or one that is not finite.
  static ParameterNumbers of(const gd::Variant& value);

  /// A float, a Vector2, a Vector3 or a Quaternion.
  [[nodiscard]] gd::Variant to_variant() const;

  /// Calls set() with a Fixed, a Vec2, a Vec3 or a Quat.
  template <typename Set>
  auto visit(Set set) const {
    if (size == 1) {
      return set(values.x);
    }
    if (size == 4) {
      return set(Quat{values.x, values.y, values.z, w});
    }
    return size == 2 ? set(Vec2{values.x, values.y}) : set(values);
  }
};

}  // namespace tactus::godot
