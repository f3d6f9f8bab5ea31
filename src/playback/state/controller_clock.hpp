#pragma once

#include <array>

#include "playback/state/state.hpp"
#include "tactus/math/limits.hpp"

// A controller at any time from its anchor on, as a pure function of its state.
namespace tactus::detail {

/// Clip ticks for each tick.
inline Fixed velocity_of(const ControllerCore& controller, Fixed rate) {
  if (controller.paused) {
    return 0;
  }
  return controller.speed == 1
             ? rate
             : std::clamp<Fixed>(rate * controller.speed, -limits::rate, limits::rate);
}

/// Fade ticks for each tick.
inline Fixed pace_of(const ControllerCore& controller) {
  return controller.paused ? 0 : abs(controller.speed);
}

/// Rounded up. The speed must be above zero.
inline Tick ticks_to_cover(Fixed distance, Fixed speed) {
  return (distance.raw() + speed.raw() - 1) / speed.raw();
}

/// The tick from which the present clip has been moving.
inline Tick running_since(const ControllerCore& controller) {
  return std::max(controller.anchor, controller.play.start);
}

inline Fixed running_time(const Controller& controller, std::size_t entry, Fixed time) {
  const bool is_present = entry + 1 == controller.entries.size() && controller.is_playing();
  return std::max<Fixed>(time - (is_present ? running_since(controller) : controller.anchor), 0);
}

/// Exact for whole ticks, however many.
inline Wide distance_in(Fixed time, Fixed velocity) {
  return wide_multiply(time.raw(), velocity.raw()) >> Fixed::fraction_bits;
}

struct Place {
  Playhead playhead;

  /// Wraps and turns since the anchor.
  std::uint64_t seams = 0;
};

inline Place place_at(const Controller& controller, std::size_t entry, Fixed time) {
  Place place{controller.entries[entry].playhead};
  if (controller.entries[entry].is_paced) {
    return place;
  }
  const Fixed velocity = velocity_of(controller, place.playhead.rate);
  place.seams = place.playhead.move(distance_in(running_time(controller, entry, time), velocity));
  return place;
}

/// The controller must be playing.
inline Place present_at(const Controller& controller, Fixed time) {
  return place_at(controller, controller.entries.size() - 1, time);
}

/// How long an entry has been fading, up to the longer of its two lengths.
inline Fixed faded_at(const Controller& controller, std::size_t entry, Fixed time) {
  const Fade& fade = controller.entries[entry].fade;
  if (fade.elapsed >= fade.longest()) {
    return fade.elapsed;
  }
  return std::min(fade.elapsed + running_time(controller, entry, time) * pace_of(controller),
                  fade.longest());
}

/// Whether a playhead has reached an end that it stops at, heading outwards.
inline bool is_at_end(const Playhead& playhead, Fixed velocity) {
  return playhead.ends() &&
         (playhead.span == 0 || (velocity > 0 && playhead.phase == playhead.span) ||
          (velocity < 0 && playhead.phase == 0));
}

/// How far a fade has come over one of its two lengths, from 0 to 1.
Fixed progress_of(const Fade& fade, Fixed faded, Fixed length);

/// Each entry's share of the controller. What they leave goes to the controllers
/// below.
std::array<Fixed, max_entries> shares_at(const Controller& controller, Fixed time);

}  // namespace tactus::detail
