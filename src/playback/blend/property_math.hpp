#pragma once

#include "pack/property_curve.hpp"

// Arithmetic on the numbers of a property, by the type of its curve.
namespace tactus::detail {

/// An angle from -pi to pi.
Fixed shorter_turn(Fixed turn);

Numbers interpolate(const PropertyCurve& curve, const Numbers& from, const Numbers& to, Fixed t);

/// Adds a weighted difference to a value.
Numbers with_difference(const PropertyCurve& curve, Numbers value, const Numbers& reference,
                        const Numbers& added, Fixed weight);

}  // namespace tactus::detail
