#pragma once

#include "bind/variant.hpp"
#include "tactus/import/godot.hpp"

// Between the engine's values and the numbers of a curve.
namespace tactus::godot {

bool has_numbers(gd::Type type);

/// Zeros, for a type that has none.
TrackCurve::Numbers numbers_of(const gd::Variant& value);

/// Rounded as the engine does it. The type must have numbers.
gd::Variant value_of(gd::Type type, const TrackCurve::Numbers& numbers);

}  // namespace tactus::godot
