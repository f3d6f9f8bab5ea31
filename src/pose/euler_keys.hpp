#pragma once

#include <array>
#include <span>

#include "playback/scope.hpp"

namespace tactus::detail {

using Axes = std::array<Fixed, 3>;

/// A channel's value at a position in its clip. `so_far` is what `this` reads on each axis.
/// There must be a key.
Axes sample_keys(std::span<const EulerKey> keys, Fixed position, bool wraps, const Axes& so_far,
                 Scope& scope);

}  // namespace tactus::detail
