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

void assign_value(ValueType type, const Numbers& numbers, std::span<const std::string> texts,
                  Value& out) {
  const auto real = [&](std::size_t index) { return Fixed::from_raw(numbers[index]); };
  switch (type) {
    case ValueType::boolean:
      out = numbers[0] != 0;
      break;
    case ValueType::integer:
      out = numbers[0];
      break;
    case ValueType::real:
      out = real(0);
      break;
    case ValueType::vec2:
      out = Vec2{real(0), real(1)};
      break;
    case ValueType::vec3:
      out = to_vec3(numbers);
      break;
    case ValueType::vec4:
      out = Vec4{real(0), real(1), real(2), real(3)};
      break;
    case ValueType::rotation:
      out = to_quat(numbers);
      break;
    case ValueType::text:
      out = std::string_view(texts[static_cast<std::size_t>(numbers[0])]);
      break;
    case ValueType::resource:
      out = Resource{texts[static_cast<std::size_t>(numbers[0])]};
      break;
  }
}

Value to_value(ValueType type, const Numbers& numbers, std::span<const std::string> texts) {
  Value value;
  assign_value(type, numbers, texts, value);
  return value;
}

Numbers to_numbers(const Value& value) {
  return std::visit(NumbersOf(), value);
}

Quat to_quat(const Numbers& numbers) {
  const auto [x, y, z] = to_vec3(numbers);
  return {x, y, z, Fixed::from_raw(numbers[3])};
}

}  // namespace tactus::detail

tactus::RawValue::RawValue(const Value& value) : numbers(detail::to_numbers(value)) {
  const auto type = static_cast<detail::ValueType>(value.index());
  count = is_text(type) ? 0 : width_of(type);
}
