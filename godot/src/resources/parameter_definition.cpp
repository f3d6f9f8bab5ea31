#include "resources/parameter_definition.hpp"

#include "errors.hpp"
#include "tactus/math/hash.hpp"
#include "tactus/math/real.hpp"
#include "values/vectors.hpp"

namespace tactus::godot {
namespace {

Fixed finite_to_fixed(double real) {
  return to_fixed(require_finite(real));
}

/// A field that was left out of a dictionary written by hand is zero.
Fixed field_of(const gd::Dictionary& record, const char* field) {
  return record.has(field) ? finite_to_fixed(record.get(field).as<double>()) : 0;
}

}  // namespace

ParameterNumbers ParameterNumbers::of(const gd::Variant& value) {
  const auto rounded = [](float axis) { return finite_to_fixed(static_cast<double>(axis)); };
  if (value.is<gd::Vector2>()) {
    const auto [x, y] = value.as<gd::Vector2>();
    return {{rounded(x), rounded(y), 0}, 2};
  }
  if (value.is<gd::Vector3>()) {
    const auto [x, y, z] = value.as<gd::Vector3>();
    return {{rounded(x), rounded(y), rounded(z)}, 3};
  }
  if (value.is<gd::Quaternion>()) {
    const auto [x, y, z, last] = value.as<gd::Quaternion>();
    return {{rounded(x), rounded(y), rounded(z)}, 4, rounded(last)};
  }
  if (!value.is<double>() && !value.is<std::int64_t>()) {
    refuse("a parameter is a number, a Vector2, a Vector3 or a Quaternion, and not a ",
           gd::name_of(value.type()));
  }
  return {{finite_to_fixed(value.as<double>()), 0, 0}};
}

gd::Variant ParameterNumbers::to_variant() const {
  if (size == 1) {
    return to_double(values.x);
  }
  if (size == 4) {
    return to_engine(Quat{values.x, values.y, values.z, w});
  }
  return size == 2 ? gd::Variant(to_engine(Vec2{values.x, values.y}))
                   : gd::Variant(to_engine(values));
}

Parameter parameter_of(const std::string& name, const gd::Variant& record) {
  if (!record.is<gd::Dictionary>()) {
    refuse("it is not a Dictionary; use add_parameter()");
  }
  const auto fields = record.as<gd::Dictionary>();
  const ParameterNumbers initial =
      fields.has("initial") ? ParameterNumbers::of(fields.get("initial")) : ParameterNumbers();
  if (initial.size == 4) {
    refuse("it must be a float, a Vector2 or a Vector3");
  }
  Parameter parameter{.name = name, .step = field_of(fields, "step")};
  if (initial.size == 1) {
    parameter.initial = initial.values.x;
    const bool wraps = fields.has("wraps") && fields.get("wraps").as<bool>();
    parameter.type = wraps ? ParameterType::angle : ParameterType::number;
  } else {
    parameter.initial_vector = initial.values;
    parameter.type = initial.size == 2 ? ParameterType::vector2 : ParameterType::vector3;
  }
  if (const ParameterRange range{field_of(fields, "min"), field_of(fields, "max")};
      range.low != 0 || range.high != 0) {
    parameter.range = range;
  }
  return parameter;
}

std::uint64_t hash_of(const Parameter& parameter) {
  const auto [low, high] = parameter.range.value_or(ParameterRange());
  const auto [x, y, z] = parameter.initial_vector.value_or(Vec3());
  auto hash = static_cast<std::uint64_t>(parameter.type);
  for (const Fixed number : {parameter.initial, low, high, parameter.step, x, y, z}) {
    hash = hash_combine(hash, static_cast<std::uint64_t>(number.raw()));
  }
  return hash;
}

}  // namespace tactus::godot
