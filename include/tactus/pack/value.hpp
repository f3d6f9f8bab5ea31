#pragma once

#include <cstdint>
#include <string_view>
#include <variant>

#include "tactus/math/quaternion.hpp"
#include "tactus/math/vector.hpp"

namespace tactus {

/// Bytes that only the host understands, such as the path of a texture.
struct Resource {
  std::string_view bytes;

  friend bool operator==(const Resource&, const Resource&) = default;
};

/// A property's value or an event's argument. Text and resources point into their pack.
using Value =
    std::variant<bool, std::int64_t, Fixed, Vec2, Vec3, Vec4, Quat, std::string_view, Resource>;

}  // namespace tactus
