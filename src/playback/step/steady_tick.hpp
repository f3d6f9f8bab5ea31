#pragma once

#include <cstddef>

#include "playback/step/step.hpp"

namespace tactus::detail {

/// run_tick() for a tick that is known to change nothing, which is most of those with an event. It
/// reads the packed state where it lies, and returns the tick of the next event.
Tick run_steady_tick(const EventContext& context, const std::byte* packed);

}  // namespace tactus::detail
