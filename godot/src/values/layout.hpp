#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "bind/variant.hpp"
#include "tactus/import/godot.hpp"
#include "tactus/math/real.hpp"
#include "tactus/pack/value.hpp"
#include "tactus/source/tracks.hpp"
#include "values/vectors.hpp"

// How an engine type lies in a pack: as one property, or as several parts. A part's name is the
// track's path and a tag, such as "Sprite:modulate#Color" or "Arm:transform#Transform2D.skew".
// Types that a pack has too, such as Vector2, have no tag.
namespace tactus::godot {

inline constexpr std::size_t max_parts = 4;

struct Part {
  std::string_view tag;

  /// The index of its alternative of Value.
  std::size_t kind = 0;
  bool is_angle = false;
};

/// An engine value that is plain numbers, in the engine's layout.
union PlainValue {
  bool boolean;
  std::int64_t integer;
  double real;
  std::array<float, 12> floats;
  std::array<std::int32_t, 4> integers;
};

/// As the engine's type of the same kind. Text and resources give zeros.
inline PlainValue to_plain(const Value& value) {
  PlainValue plain{};
  if (const auto* v2 = std::get_if<Vec2>(&value)) {
    plain.floats = {to_float(v2->x), to_float(v2->y)};
  } else if (const auto* real = std::get_if<Fixed>(&value)) {
    plain.real = to_double(*real);
  } else if (const auto* v3 = std::get_if<Vec3>(&value)) {
    plain.floats = {to_float(v3->x), to_float(v3->y), to_float(v3->z)};
  } else if (const auto* v4 = std::get_if<Vec4>(&value)) {
    plain.floats = {to_float(v4->x), to_float(v4->y), to_float(v4->z), to_float(v4->w)};
  } else if (const auto* integer = std::get_if<std::int64_t>(&value)) {
    plain.integer = *integer;
  } else if (const auto* boolean = std::get_if<bool>(&value)) {
    plain.boolean = *boolean;
  } else if (const auto* rotation = std::get_if<Quat>(&value)) {
    const gd::Quaternion q = to_engine(*rotation);
    plain.floats = {q.x, q.y, q.z, q.w};
  }
  return plain;
}

struct Layout {
  /// Nil for a constant, which may be of any type.
  gd::Type type = GDEXTENSION_VARIANT_TYPE_NIL;
  std::vector<Part> parts;

  /// For a type that is plain numbers. `values` has one of the right kind for each part.
  void (*join)(const Value* values, PlainValue& out) = nullptr;
  std::vector<source::Value> (*split)(const PlainValue& value) = nullptr;

  /// Whether it has one part, and to_plain() of that is what join() gives.
  bool is_plain = false;

  /// Not for a constant.
  [[nodiscard]] gd::Variant to_variant(const Value* values) const;
  [[nodiscard]] std::vector<source::Value> from_variant(const gd::Variant& value) const;
};

/// That of a constant, if the type has no other.
const Layout& layout_of(gd::Type type);

/// The one with no tag.
const Layout& layout_of(const Value& value);

std::span<const Layout> all_layouts();

struct PartName {
  std::string_view path;
  const Layout* layout = nullptr;
  std::size_t part = 0;
};

PartName parse_part_name(std::string_view name, const Value& value);

bool fits_fixed_point(const source::Value& value);

/// Text and resources point into the source.
Value to_fixed_value(const source::Value& value);

}  // namespace tactus::godot
