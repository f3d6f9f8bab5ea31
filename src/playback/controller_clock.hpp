#pragma once

#include <array>

#include "playback/state.hpp"
#include "tactus/math/limits.hpp"

// A controller at any time from its anchor on, as a pure function of its state.
namespace tactus::detail {

/// Clip ticks for each tick.
inline Fixed velocity_of(const Controller& controller, Fixed rate) {
  if (controller.paused) {
    return 0;
  }
  return controller.speed == 1
             ? rate
             : std::clamp<Fixed>(rate * controller.speed, -limits::rate, limits::rate);
}

/// Fade ticks for each tick.
inline Fixed pace_of(const Controller& controller) {
  return controller.paused ? 0 : abs(controller.speed);
}

/// Rounded up. The speed must be above zero.
inline Tick ticks_to_cover(Fixed distance, Fixed speed) {
  return (distance.raw() + speed.raw() - 1) / speed.raw();
}

struct MovedEntry : Entry {
  /// Wraps and turns since the anchor.
  std::uint64_t seams = 0;
};

Fade fade_at(const Controller& controller, std::size_t index, Fixed time);
MovedEntry entry_at(const Controller& controller, std::size_t index, Fixed time);

/// The controller must be playing.
inline MovedEntry present_at(const Controller& controller, Fixed time) {
  return entry_at(controller, controller.entries.size() - 1, time);
}

/// Whether a playhead has reached an end that it stops at, heading outwards.
bool is_at_end(const Playhead& playhead, Fixed velocity);

/// How far a fade has come over one of its two lengths, from 0 to 1.
Fixed progress_of(const Fade& fade, Fixed length);

/// Each entry's share of the controller. What they leave goes to the controllers below.
std::array<Fixed, most_entries> shares_at(const Controller& controller, Fixed time);

}  // namespace tactus::detail
