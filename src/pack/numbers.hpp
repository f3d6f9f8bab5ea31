#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "tactus/pack/value.hpp"

// A Value of any type as up to four integers, which is how packs and states hold it.
namespace tactus::detail {

/// In the order of Value's alternatives.
enum class ValueType : std::uint8_t {
  boolean,
  integer,
  real,
  vec2,
  vec3,
  vec4,
  rotation,
  text,
  resource,
};

/// Raw Fixed values, a whole number, or an index into a clip's texts. The rest are zero.
using Numbers = std::array<std::int64_t, 4>;

inline constexpr std::array<std::uint8_t, 9> widths_of_types{1, 1, 1, 2, 3, 4, 4, 1, 1};

constexpr std::size_t width_of(ValueType type) {
  return widths_of_types[static_cast<std::size_t>(type)];
}

constexpr bool is_text(ValueType type) {
  return type == ValueType::text || type == ValueType::resource;
}

/// Whether there is anything between two values.
constexpr bool interpolates(ValueType type) {
  return type != ValueType::boolean && !is_text(type);
}

/// "a rotation"
std::string_view describe(ValueType type);

Value to_value(ValueType type, const Numbers& numbers, std::span<const std::string> texts);
void assign_value(ValueType type, const Numbers& numbers, std::span<const std::string> texts,
                  Value& out);

/// Zeros for text and resources.
Numbers to_numbers(const Value& value);

Quat to_quat(const Numbers& numbers);

inline Vec3 to_vec3(const Numbers& numbers) {
  return {Fixed::from_raw(numbers[0]), Fixed::from_raw(numbers[1]), Fixed::from_raw(numbers[2])};
}

}  // namespace tactus::detail
