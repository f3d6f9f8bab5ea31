#pragma once

#include "playback/state/state.hpp"
#include "tactus/math/compiler.hpp"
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
  const Tick since = is_present ? running_since(controller) : controller.anchor;

  // Both are within limits::tick, so nothing needs to saturate.
  return Fixed::from_raw(std::max<std::int64_t>(time.raw() - since * Fixed::raw_one, 0));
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

TACTUS_FLATTEN inline Place place_at(const Controller& controller, std::size_t entry, Fixed time) {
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
  const Fixed running = running_time(controller, entry, time);
  const Fixed pace = pace_of(controller);
  return std::min(fade.elapsed + (pace == 1 ? running : running * pace), fade.longest());
}

/// Whether a playhead has reached an end that it stops at, heading outwards.
inline bool is_at_end(const Playhead& playhead, Fixed velocity) {
  return playhead.ends() &&
         (playhead.span == 0 || (velocity > 0 && playhead.phase == playhead.span) ||
          (velocity < 0 && playhead.phase == 0));
}

/// How far a fade has come over one of its two lengths, from 0 to 1.
inline Fixed progress_of(const Fade& fade, Fixed faded, Fixed length) {
  if (faded >= length) {
    return 1;
  }
  // Both are at most limits::ticks_per_clip, so this is faded / length without 128 bits.
  const Fixed even =
      Fixed::from_raw((faded.raw() * Fixed::raw_one + length.raw() / 2) / length.raw());
  return fade.curve == Easing::linear
             ? even
             : std::clamp<Fixed>(ease(fade.curve, fade.curve_end, even), 0, 1);
}

/// How far an entry covers those before it, in what its clip animates.
inline Fixed progress_at(const Controller& controller, std::size_t entry, Fixed time) {
  const Fade& fade = controller.entries[entry].fade;
  return fade.elapsed >= fade.length
             ? 1
             : progress_of(fade, faded_at(controller, entry, time), fade.length);
}

/// What is left of that under the entries after it. What they all leave goes to the controllers
/// below.
inline Fixed share_of(const Controller& controller, std::size_t entry, Fixed time) {
  Fixed uncovered = 1;
  for (std::size_t later = controller.started_entries(time) - 1; later > entry; --later) {
    uncovered -= uncovered * progress_at(controller, later, time);
  }
  return uncovered * progress_at(controller, entry, time);
}

/// How many of the oldest entries no longer show.
inline std::size_t count_covered(const Controller& controller, Fixed time) {
  const auto& entries = controller.entries;
  std::size_t covered = entries.size() > 1 ? controller.started_entries(time) - 1 : 0;
  while (covered != 0 && faded_at(controller, covered, time) != entries[covered].fade.longest()) {
    --covered;
  }
  // With nothing under it, a fade-out has nothing to do.
  while (covered < entries.size() && entries[covered].playhead.clip == none) {
    ++covered;
  }
  return covered;
}

}  // namespace tactus::detail
