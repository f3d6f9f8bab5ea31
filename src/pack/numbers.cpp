#include "pack/numbers.hpp"

namespace tactus::detail {
namespace {

struct NumbersOf {
  Numbers operator()(bool value) const { return {value ? 1 : 0}; }
  Numbers operator()(std::int64_t value) const { return {value}; }
  Numbers operator()(Fixed value) const { return {value.raw()}; }
  Numbers operator()(const Vec2& v) const { return {v.x.raw(), v.y.raw()}; }
  Numbers operator()(const Vec3& v) const { return {v.x.raw(), v.y.raw(), v.z.raw()}; }
  Numbers operator()(const Vec4& v) const { return {v.x.raw(), v.y.raw(), v.z.raw(), v.w.raw()}; }
  Numbers operator()(const Quat& q) const { return {q.x.raw(), q.y.raw(), q.z.raw(), q.w.raw()}; }
  Numbers operator()(std::string_view /*text*/) const { return {}; }
  Numbers operator()(const Resource& /*resource*/) const { return {}; }
};

}  // namespace

std::string_view describe(ValueType type) {
  constexpr std::array<std::string_view, 9> names{"a boolean",   "an integer",  "a real number",
                                                  "a 2D vector", "a 3D vector", "a 4D vector",
                                                  "a rotation",  "text",        "a resource"};
  return names[static_cast<std::size_t>(type)];
}

Value to_value(ValueType type, const Numbers& numbers, std::span<const std::string> texts) {
  const auto real = [&](std::size_t index) { return Fixed::from_raw(numbers[index]); };
  switch (type) {
    case ValueType::boolean:
      return numbers[0] != 0;
    case ValueType::integer:
      return numbers[0];
    case ValueType::real:
      return real(0);
    case ValueType::vec2:
      return Vec2{real(0), real(1)};
    case ValueType::vec3:
      return to_vec3(numbers);
    case ValueType::vec4:
      return Vec4{real(0), real(1), real(2), real(3)};
    case ValueType::rotation:
      return to_quat(numbers);
    case ValueType::text:
      return std::string_view(texts[static_cast<std::size_t>(numbers[0])]);
    case ValueType::resource:
      return Resource{texts[static_cast<std::size_t>(numbers[0])]};
  }
  return {};
}

Numbers to_numbers(const Value& value) {
  return std::visit(NumbersOf(), value);
}

Vec3 to_vec3(const Numbers& numbers) {
  return {Fixed::from_raw(numbers[0]), Fixed::from_raw(numbers[1]), Fixed::from_raw(numbers[2])};
}

Quat to_quat(const Numbers& numbers) {
  const auto [x, y, z] = to_vec3(numbers);
  return {x, y, z, Fixed::from_raw(numbers[3])};
}

}  // namespace tactus::detail
