#include "net/overlay/fade_override.hpp"

#include "playback/state/controller_clock.hpp"
#include "playback/step/fades.hpp"

namespace tactus::detail {
namespace {

/// Its entries, as they would be if it were anchored now.
std::vector<BlendEntry> entries_at(const Controller& controller, Tick now) {
  std::vector<BlendEntry> entries = controller.entries;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const Place place = place_at(controller, index, now);
    entries[index].playhead = place.playhead;
    entries[index].has_lapped |= place.seams != 0;
    entries[index].fade.elapsed = faded_at(controller, index, now);
  }
  return entries;
}

/// Puts the controller's newest entry on top of others, with a fade.
void stack_on(Controller& controller, std::vector<BlendEntry> below, const Fade& fade, Tick now) {
  BlendEntry newest = controller.is_playing() ? entries_at(controller, now).back() : BlendEntry();
  newest.fade = fade;
  if (below.size() >= max_entries) {
    // The next takes over the fade of the oldest, so that the controllers below stay hidden.
    below[1].fade = below[0].fade;
    below.erase(below.begin());
  }
  const std::size_t old_place = controller.entries.size() - 1;
  const auto keep_newest = [&](auto& list) {
    std::erase_if(list, [&](const auto& item) { return item.entry != old_place; });
    for (auto& item : list) {
      item.entry = static_cast<std::uint32_t>(below.size());
    }
  };
  keep_newest(controller.captures);
  keep_newest(controller.children);
  controller.entries = std::move(below);
  controller.entries.push_back(newest);
  controller.anchor = now;
}

}  // namespace

bool is_same_clip(const Controller& a, const Controller& b) {
  if (!a.is_playing() || !b.is_playing()) {
    return a.is_playing() == b.is_playing();
  }
  return a.entries.back().playhead.clip == b.entries.back().playhead.clip;
}

bool is_same_play(const Controller& a, const Controller& b) {
  return is_same_clip(a, b) && (!a.is_playing() || (a.play.played_at == b.play.played_at &&
                                                    a.play.ordinal == b.play.ordinal));
}

bool is_in_step(const Controller& a, const Controller& b, Tick now) {
  return is_same_clip(a, b) && (!a.is_playing() || present_at(a, now).playhead.position() ==
                                                       present_at(b, now).playhead.position());
}

bool is_fading(const Controller& controller, Tick now) {
  return !controller.entries.empty() && faded_at(controller, controller.entries.size() - 1, now) <
                                            controller.entries.back().fade.longest();
}

void keep_fades(Controller& controller, const Controller& shown, Tick now) {
  std::vector<BlendEntry> below = entries_at(shown, now);
  if (!below.empty()) {
    const Fade fade = below.back().fade;
    below.pop_back();
    stack_on(controller, std::move(below), fade, now);
  }
}

void fade_from(Controller& controller, const Controller& shown, Fixed length, Tick now) {
  std::vector<BlendEntry> below = entries_at(shown, now);
  below.resize(shown.started_entries(now));
  const std::size_t covered = std::min(count_covered(shown, now), below.size());
  below.erase(below.begin(), below.begin() + static_cast<std::ptrdiff_t>(covered));
  stack_on(controller, std::move(below), fade_of(controller.settings, length, length), now);
}

void time_by_clock(Controller& controller, Tick elapsed, Fixed length) {
  // A fade goes at the controller's pace. If that is zero, it moves on only with each whole tick.
  const Fixed pace = pace_of(controller) != 0 ? pace_of(controller) : 1;
  const Fixed scaled = std::min<Fixed>(length * pace, limits::ticks_per_clip);
  Fade& fade = controller.entries.back().fade;
  fade = fade_of(controller.settings, scaled, scaled);
  fade.elapsed = std::min(elapsed * pace, scaled);
}

}  // namespace tactus::detail
