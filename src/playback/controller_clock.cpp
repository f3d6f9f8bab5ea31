#include "playback/controller_clock.hpp"

namespace tactus::detail {
namespace {

/// How long an entry has run since the anchor.
Fixed running_time(const Controller& controller, std::size_t index, Fixed time) {
  Tick since = controller.anchor;
  if (index + 1 == controller.entries.size() && controller.is_playing()) {
    since = std::max(since, controller.performance.start);
  }
  return std::max<Fixed>(time - since, 0);
}

}  // namespace

Fade fade_at(const Controller& controller, std::size_t index, Fixed time) {
  Fade fade = controller.entries[index].fade;
  if (fade.elapsed < fade.longest()) {
    const Fixed faded = running_time(controller, index, time) * pace_of(controller);
    fade.elapsed = std::min(fade.elapsed + faded, fade.longest());
  }
  return fade;
}

MovedEntry entry_at(const Controller& controller, std::size_t index, Fixed time) {
  MovedEntry entry{controller.entries[index]};
  const Fixed running = running_time(controller, index, time);
  const Fixed velocity = velocity_of(controller, entry.playhead.rate);

  // Exact for whole ticks, however many.
  entry.seams =
      entry.playhead.move(wide_multiply(running.raw(), velocity.raw()) >> Fixed::fraction_bits);
  entry.has_lapped |= entry.seams != 0;
  entry.fade = fade_at(controller, index, time);
  return entry;
}

bool is_at_end(const Playhead& playhead, Fixed velocity) {
  if (!playhead.ends()) {
    return false;
  }
  return playhead.span == 0 || (velocity > 0 && playhead.phase == playhead.span) ||
         (velocity < 0 && playhead.phase == 0);
}

Fixed progress_of(const Fade& fade, Fixed length) {
  if (fade.elapsed >= length) {
    return 1;
  }
  const Fixed even = fade.elapsed / length;
  return fade.curve == Easing::linear
             ? even
             : std::clamp<Fixed>(ease(fade.curve, fade.curve_end, even), 0, 1);
}

std::array<Fixed, most_entries> shares_at(const Controller& controller, Fixed time) {
  std::array<Fixed, most_entries> shares{};
  Fixed uncovered = 1;
  std::size_t index = controller.entries.size() - (controller.is_waiting(time) ? 1 : 0);
  while (index-- > 0) {
    const Fade fade = fade_at(controller, index, time);
    shares[index] = uncovered * progress_of(fade, fade.length);
    uncovered -= shares[index];
  }
  return shares;
}

}  // namespace tactus::detail
