#include "values/layout.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "tactus/source/geometry.hpp"

namespace tactus::godot {
namespace {

using Sources = std::vector<source::Value>;

enum Kind : std::size_t { boolean, integer, real, vec2, vec3, vec4, rotation, text, constant };

/// The components of a vector or a rotation, or else zeros.
std::array<Fixed, 4> components_of(const Value& value) {
  if (const auto* v = std::get_if<Vec2>(&value)) {
    return {v->x, v->y};
  }
  if (const auto* v = std::get_if<Vec3>(&value)) {
    return {v->x, v->y, v->z};
  }
  if (const auto* v = std::get_if<Vec4>(&value)) {
    return {v->x, v->y, v->z, v->w};
  }
  const auto* q = std::get_if<Quat>(&value);
  return q != nullptr ? std::array{q->x, q->y, q->z, q->w} : std::array<Fixed, 4>{};
}

/// `Count` vectors of `Width` floats, one after another.
template <std::size_t Width, std::size_t Count = 1>
struct Floats {
  static void join(const Value* values, PlainValue& out) {
    for (std::size_t part = 0; part < Count; ++part) {
      const std::array components = components_of(values[part]);
      for (std::size_t axis = 0; axis < Width; ++axis) {
        out.floats[part * Width + axis] = to_float(components[axis]);
      }
    }
  }

  static Sources split(const PlainValue& value) {
    Sources parts;
    for (std::size_t part = 0; part < Count; ++part) {
      std::array<double, Width> vector{};
      std::copy_n(&value.floats[part * Width], Width, vector.begin());
      parts.emplace_back(vector);
    }
    return parts;
  }
};

template <std::size_t Width>
struct Integers {
  static void join(const Value* values, PlainValue& out) {
    const std::array components = components_of(values[0]);
    for (std::size_t axis = 0; axis < Width; ++axis) {
      using Limits = std::numeric_limits<std::int32_t>;
      out.integers[axis] = static_cast<std::int32_t>(
          std::clamp<std::int64_t>(round(components[axis]), Limits::min(), Limits::max()));
    }
  }

  static Sources split(const PlainValue& value) {
    std::array<double, Width> vector{};
    std::copy_n(value.integers.begin(), Width, vector.begin());
    return {vector};
  }
};

template <auto Member>
struct Scalar {
  static Sources split(const PlainValue& value) { return {value.*Member}; }
};

struct Rotation {
  static Sources split(const PlainValue& value) {
    return {source::Quaternion{std::get<source::Vector4>(Floats<4>::split(value)[0])}};
  }
};

/// Origin, rotation, scale and skew, which is how the engine interpolates one.
struct Transform2D {
  static void join(const Value* values, PlainValue& out) {
    const gd::Vector2 origin = to_engine(std::get<Vec2>(values[0]));
    const float x_angle = to_float(std::get<Fixed>(values[1]));
    const gd::Vector2 scale = to_engine(std::get<Vec2>(values[2]));
    const float y_angle = x_angle + to_float(std::get<Fixed>(values[3]));
    out.floats = {std::cos(x_angle) * scale.x,
                  std::sin(x_angle) * scale.x,
                  -std::sin(y_angle) * scale.y,
                  std::cos(y_angle) * scale.y,
                  origin.x,
                  origin.y};
  }

  static Sources split(const PlainValue& value) {
    return split_transform_2d(std::span(value.floats).first<6>());
  }
};

/// Origin, rotation and scale.
struct Transform3D {
  static void join(const Value* values, PlainValue& out) {
    const gd::Transform3D transform{to_basis(std::get<Quat>(values[1]), std::get<Vec3>(values[2])),
                                    to_engine(std::get<Vec3>(values[0]))};
    std::memcpy(out.floats.data(), &transform, sizeof(transform));
  }

  static Sources split(const PlainValue& value) {
    const source::Transform parts = split_transform_3d(value.floats);
    return {parts.translation, source::Quaternion{parts.rotation}, parts.scale};
  }
};

template <typename Numbers>
Layout plain(gd::Type type, Part part) {
  const auto join = [](const Value* values, PlainValue& out) { out = to_plain(*values); };
  return {type, {part}, join, &Numbers::split, true};
}

template <typename Numbers>
Layout joined(gd::Type type, std::vector<Part> parts) {
  return {type, std::move(parts), &Numbers::join, &Numbers::split};
}

std::vector<Layout> make_layouts() {
  return {
      // In the order of Value's alternatives.
      plain<Scalar<&PlainValue::boolean>>(GDEXTENSION_VARIANT_TYPE_BOOL, {"", boolean}),
      plain<Scalar<&PlainValue::integer>>(GDEXTENSION_VARIANT_TYPE_INT, {"", integer}),
      plain<Scalar<&PlainValue::real>>(GDEXTENSION_VARIANT_TYPE_FLOAT, {"", real}),
      plain<Floats<2>>(GDEXTENSION_VARIANT_TYPE_VECTOR2, {"", vec2}),
      plain<Floats<3>>(GDEXTENSION_VARIANT_TYPE_VECTOR3, {"", vec3}),
      plain<Floats<4>>(GDEXTENSION_VARIANT_TYPE_VECTOR4, {"", vec4}),
      plain<Rotation>(GDEXTENSION_VARIANT_TYPE_QUATERNION, {"", rotation}),
      {GDEXTENSION_VARIANT_TYPE_STRING, {{"", text}}},
      {GDEXTENSION_VARIANT_TYPE_NIL, {{"", constant}}},

      {GDEXTENSION_VARIANT_TYPE_STRING_NAME, {{"#StringName", text}}},
      joined<Integers<2>>(GDEXTENSION_VARIANT_TYPE_VECTOR2I, {{"#Vector2i", vec2}}),
      joined<Integers<3>>(GDEXTENSION_VARIANT_TYPE_VECTOR3I, {{"#Vector3i", vec3}}),
      joined<Integers<4>>(GDEXTENSION_VARIANT_TYPE_VECTOR4I, {{"#Vector4i", vec4}}),
      joined<Integers<4>>(GDEXTENSION_VARIANT_TYPE_RECT2I, {{"#Rect2i", vec4}}),
      plain<Floats<4>>(GDEXTENSION_VARIANT_TYPE_RECT2, {"#Rect2", vec4}),
      plain<Floats<4>>(GDEXTENSION_VARIANT_TYPE_COLOR, {"#Color", vec4}),
      plain<Floats<4>>(GDEXTENSION_VARIANT_TYPE_PLANE, {"#Plane", vec4}),
      joined<Floats<3, 2>>(GDEXTENSION_VARIANT_TYPE_AABB,
                           {{"#AABB.position", vec3}, {"#AABB.size", vec3}}),
      joined<Floats<3, 3>>(GDEXTENSION_VARIANT_TYPE_BASIS,
                           {{"#Basis.row0", vec3}, {"#Basis.row1", vec3}, {"#Basis.row2", vec3}}),
      joined<Transform2D>(GDEXTENSION_VARIANT_TYPE_TRANSFORM2D,
                          {{"#Transform2D.origin", vec2},
                           {"#Transform2D.rotation", real, true},
                           {"#Transform2D.scale", vec2},
                           {"#Transform2D.skew", real, true}}),
      joined<Transform3D>(GDEXTENSION_VARIANT_TYPE_TRANSFORM3D,
                          {{"#Transform3D.origin", vec3},
                           {"#Transform3D.rotation", rotation},
                           {"#Transform3D.scale", vec3}}),
  };
}

struct ToFixedValue {
  Value operator()(bool value) const { return value; }
  Value operator()(std::int64_t value) const { return value; }
  Value operator()(double value) const { return to_fixed(value); }
  Value operator()(const source::Vector2& v) const { return Vec2{to_fixed(v[0]), to_fixed(v[1])}; }
  Value operator()(const std::string& value) const { return std::string_view(value); }
  Value operator()(const source::Resource& value) const { return Resource{value.bytes}; }

  Value operator()(const source::Vector& v) const {
    return Vec3{to_fixed(v[0]), to_fixed(v[1]), to_fixed(v[2])};
  }

  Value operator()(const source::Vector4& v) const {
    return Vec4{to_fixed(v[0]), to_fixed(v[1]), to_fixed(v[2]), to_fixed(v[3])};
  }

  Value operator()(const source::Quaternion& q) const {
    const auto [x, y, z, w] = q.xyzw;
    return normalize(Quat{to_fixed(x), to_fixed(y), to_fixed(z), to_fixed(w)});
  }
};

}  // namespace

gd::Variant Layout::to_variant(const Value* values) const {
  if (join == nullptr) {
    return gd::Variant(gd::String(std::get<std::string_view>(*values))).converted(type);
  }
  PlainValue plain_value{};
  join(values, plain_value);
  return gd::Variant::from_memory(type, &plain_value);
}

Sources Layout::from_variant(const gd::Variant& value) const {
  if (split == nullptr) {
    return {value.text()};
  }
  PlainValue plain_value{};
  (value.type() == type ? value : value.converted(type)).to_memory(&plain_value);
  return split(plain_value);
}

std::span<const Layout> all_layouts() {
  static const std::vector<Layout> layouts = make_layouts();
  return layouts;
}

const Layout& layout_of(gd::Type type) {
  const std::span<const Layout> layouts = all_layouts();
  const auto found = std::ranges::find(layouts, type, &Layout::type);
  return found != layouts.end() ? *found : layouts[constant];
}

const Layout& layout_of(const Value& value) {
  return all_layouts()[value.index()];
}

PartName parse_part_name(std::string_view name, const Value& value) {
  for (const Layout& layout : all_layouts()) {
    for (std::size_t index = 0; index < layout.parts.size(); ++index) {
      const Part& part = layout.parts[index];
      if (!part.tag.empty() && name.ends_with(part.tag) && part.kind == value.index()) {
        return {name.substr(0, name.size() - part.tag.size()), &layout, index};
      }
    }
  }
  return {name, &layout_of(value)};
}

bool fits_fixed_point(const source::Value& value) {
  return std::ranges::all_of(
      reals_of(value), [](double number) { return std::abs(number) < to_double(Fixed::max()); });
}

Value to_fixed_value(const source::Value& value) {
  return std::visit(ToFixedValue(), value);
}

}  // namespace tactus::godot
