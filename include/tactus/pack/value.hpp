#pragma once

#include <array>
#include <cstddef>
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

/// A value as integers, for a binding to another language. A Fixed gives its raw bits, and text and
/// resources give nothing.
struct RawValue {
  explicit RawValue(const Value& value);

  std::array<std::int64_t, 4> numbers{};
  std::size_t count = 0;
};

}  // namespace tactus
