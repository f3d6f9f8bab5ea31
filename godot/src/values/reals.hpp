#pragma once

#include <array>
#include <span>
#include <vector>

#include "tactus/source/model.hpp"

// Arithmetic on the numbers of values. It makes no call to the engine, and so is the same
// everywhere.
namespace tactus::godot {

/// The real numbers in a value. Other kinds have none.
std::span<const double> reals_of(const source::Value& value);

/// From two axes and an origin, to the origin, rotation, scale and skew.
std::vector<source::Value> split_transform_2d(std::span<const float, 6> numbers);

/// From three rows and an origin. Any shear is lost, and a flat basis has no rotation.
source::Transform split_transform_3d(std::span<const float, 12> numbers);

}  // namespace tactus::godot
