#include "playback/state/controller_clock.hpp"

namespace tactus::detail {

Fixed progress_of(const Fade& fade, Fixed faded, Fixed length) {
  if (faded >= length) {
    return 1;
  }
  const Fixed even = faded / length;
  return fade.curve == Easing::linear
             ? even
             : std::clamp<Fixed>(ease(fade.curve, fade.curve_end, even), 0, 1);
}

std::array<Fixed, max_entries> shares_at(const Controller& controller, Fixed time) {
  std::array<Fixed, max_entries> shares{};
  Fixed uncovered = 1;
  for (std::size_t index = controller.started_entries(time); index-- > 0;) {
    const Fade& fade = controller.entries[index].fade;
    shares[index] = uncovered * progress_of(fade, faded_at(controller, index, time), fade.length);
    uncovered -= shares[index];
  }
  return shares;
}

}  // namespace tactus::detail
