#include "net/overlay/fade_override.hpp"

#include "net/overlay/graph_following.hpp"
#include "playback/state/controller_clock.hpp"
#include "playback/step/fades.hpp"

namespace tactus::detail {
namespace {

/// The controller as it would be if it were anchored now. The graphs under its newest entry are not
/// stepped any more, and their clips only run on.
Controller anchored_at(const Controller& controller, Tick now) {
  Controller anchored = controller;
  for (std::size_t index = 0; index < anchored.entries.size(); ++index) {
    const Place place = place_at(controller, index, now);
    anchored.entries[index].playhead = place.playhead;
    anchored.entries[index].has_lapped |= place.seams != 0;
    anchored.entries[index].fade.elapsed = faded_at(controller, index, now);
  }
  anchored.anchor = now;
  return anchored;
}

/// Puts the controller's newest entry on top of another's, with a fade.
void stack_on(Controller& controller, Controller below, const Fade& fade, Tick now) {
  controller = anchored_at(controller, now);
  const std::size_t kept = controller.is_playing() ? 1 : 0;
  while (controller.entries.size() > kept) {
    erase_entry(controller, 0);
  }
  controller.entries.resize(1);
  controller.entries[0].fade = fade;
  if (below.entries.size() >= max_entries) {
    // The next takes over the fade of the oldest, so that the controllers below stay hidden.
    below.entries[1].fade = below.entries[0].fade;
    erase_entry(below, 0);
  }
  const auto move_up = [&](auto& list) {
    for (auto& item : list) {
      item.entry = static_cast<std::uint32_t>(below.entries.size());
    }
  };
  move_up(controller.captures);
  move_up(controller.children);
  move_up(controller.graphs);
  for (const GraphRun& run : controller.graphs) {
    below.graphs.emplace_back() = run;
  }
  controller.graphs = below.graphs;
  controller.entries.insert(controller.entries.begin(), below.entries.begin(), below.entries.end());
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

bool is_in_step(const LibraryData& library, const Controller& a, const Controller& b, Tick now) {
  if (!is_same_clip(a, b) || !a.is_playing()) {
    return is_same_clip(a, b);
  }
  if (library.clips[a.entries.back().playhead.clip].graph) {
    return are_graphs_in_step(library, a, b, now);
  }
  return present_at(a, now).playhead.position() == present_at(b, now).playhead.position();
}

bool is_fading(const Controller& controller, Tick now) {
  return !controller.entries.empty() && faded_at(controller, controller.entries.size() - 1, now) <
                                            controller.entries.back().fade.longest();
}

void keep_fades(Controller& controller, const Controller& shown, Tick now) {
  if (!shown.entries.empty()) {
    Controller below = anchored_at(shown, now);
    const Fade fade = below.entries.back().fade;
    erase_entry(below, below.entries.size() - 1);
    stack_on(controller, std::move(below), fade, now);
  }
}

void fade_from(Controller& controller, const Controller& shown, Fixed length, Tick now) {
  Controller below = anchored_at(shown, now);
  if (shown.is_waiting(now)) {
    erase_entry(below, below.entries.size() - 1);
  }
  for (std::size_t left = std::min(count_covered(shown, now), below.entries.size()); left > 0;
       --left) {
    erase_entry(below, 0);
  }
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
