#include "bake/engine_numbers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "values/layout.hpp"

namespace tactus::godot {
namespace {

bool is_integer_vector(gd::Type type) {
  return type == GDEXTENSION_VARIANT_TYPE_VECTOR2I || type == GDEXTENSION_VARIANT_TYPE_VECTOR3I ||
         type == GDEXTENSION_VARIANT_TYPE_VECTOR4I || type == GDEXTENSION_VARIANT_TYPE_RECT2I;
}

/// It saturates, since processors disagree on a number that is out of range.
template <typename Integer>
Integer nearest_integer(double number) {
  using Limits = std::numeric_limits<Integer>;
  const double whole = std::round(number);
  if (whole >= static_cast<double>(Limits::max())) {
    return Limits::max();
  }
  return whole > static_cast<double>(Limits::min()) ? static_cast<Integer>(whole) : Limits::min();
}

}  // namespace

bool has_numbers(gd::Type type) {
  return layout_of(type).split != nullptr;
}

TrackCurve::Numbers numbers_of(const gd::Variant& value) {
  const gd::Type type = value.type();
  if (!has_numbers(type)) {
    return {};
  }
  PlainValue plain{.floats = {}};
  value.to_memory(&plain);
  TrackCurve::Numbers numbers{};
  if (type == gd::type_of<bool>()) {
    numbers[0] = plain.boolean ? 1 : 0;
  } else if (type == gd::type_of<std::int64_t>()) {
    numbers[0] = static_cast<double>(plain.integer);
  } else if (type == gd::type_of<double>()) {
    numbers[0] = plain.real;
  } else if (is_integer_vector(type)) {
    std::ranges::copy(plain.integers, numbers.begin());
  } else {
    std::ranges::copy(plain.floats, numbers.begin());
  }
  return numbers;
}

gd::Variant value_of(gd::Type type, const TrackCurve::Numbers& numbers) {
  if (type == gd::type_of<bool>()) {
    return static_cast<float>(numbers[0]) >= 0.5F;
  }
  if (type == gd::type_of<std::int64_t>()) {
    return nearest_integer<std::int64_t>(numbers[0]);
  }
  if (type == gd::type_of<double>()) {
    return numbers[0];
  }
  if (is_integer_vector(type)) {
    std::array<std::int32_t, 4> integers{};
    std::ranges::transform(std::span(numbers).first<4>(), integers.begin(),
                           nearest_integer<std::int32_t>);
    return gd::Variant::from_memory(type, integers.data());
  }
  std::array<float, 12> floats{};
  std::ranges::transform(numbers, floats.begin(),
                         [](double number) { return static_cast<float>(number); });
  return gd::Variant::from_memory(type, floats.data());
}

}  // namespace tactus::godot
