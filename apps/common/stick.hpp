#pragma once

#include <cstddef>

#include "tactus/math/fixed.hpp"

namespace tactus::apps {

/// One axis of a stick that a thumb keeps moving smoothly, from -1 to 1. It swings about once a
/// second, and each `axis` in its own way.
Fixed stick_at(std::size_t axis, Tick tick);

}  // namespace tactus::apps
