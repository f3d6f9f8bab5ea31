#pragma once

#include <array>

#include "math/components.hpp"

// Between quaternions and Bedrock's angles, which are in degrees and apply about x, then y, then z.
// The files' x and y turn the other way.
namespace tactus::detail {

using Axes = std::array<Fixed, 3>;

UnitQuat turn_of(const Axes& angles);

/// Y is within a quarter turn of zero. Where it reaches that, z is zero.
Axes angles_of(const UnitQuat& turn);

}  // namespace tactus::detail
