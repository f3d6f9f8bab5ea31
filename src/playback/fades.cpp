#include "playback/fades.hpp"

#include "playback/controller_clock.hpp"

namespace tactus::detail {
namespace {

/// Whether a latch sets every property that an older one does.
bool hides(const LibraryData& library, const Latch& newer, const Latch& older) {
  const LibraryClip& clip = library.clips[newer.clip];
  const LibraryClip& older_clip = library.clips[older.clip];
  if (newer.clip == older.clip && newer.position == older.position) {
    return true;
  }
  return newer.position >= clip.fully_keyed_from &&
         (older_clip.tracks->nested.empty() || newer.clip == older.clip) &&
         std::ranges::includes(clip.sorted_properties, older_clip.sorted_properties);
}

bool leaves_latch(const LibraryData& library, const Controller& controller, const Entry& entry) {
  return entry.playhead.clip != none && library.clips[entry.playhead.clip].has_properties &&
         controller.keeps_properties_of(entry);
}

void latch(Step& step, const Playhead& playhead) {
  std::vector<Latch>& latches = step.state.latches;
  const Latch newest{playhead.clip, playhead.loop == LoopMode::loop, playhead.position()};
  std::erase_if(latches, [&](const Latch& older) { return hides(step.library, newest, older); });
  if (latches.size() == most_latches) {
    latches.erase(latches.begin());
  }
  latches.push_back(newest);
}

void evict_lightest(Step& step, Controller& controller) {
  const std::array shares = shares_at(controller, most_entries, step.tick);
  const auto lightest = static_cast<std::size_t>(std::ranges::min_element(shares) - shares.begin());

  // Those below an entry take over its share. With none, the next must hide the controllers below.
  const Fade& lowest = controller.entries[0].fade;
  Fade& next = controller.entries[1].fade;
  if (lightest == 0 && progress_of(lowest, lowest.elapsed, lowest.length) >
                           progress_of(next, next.elapsed, next.length)) {
    next = lowest;
  }
  retire_entry(step, controller, lightest);
}

}  // namespace

Fade fade_of(const Settings& settings, Fixed length, Fixed release) {
  if (length == 0 && release == 0) {
    return {};
  }
  return {0, length, release, settings.curve, settings.curve_end};
}

Fade fade_into(const Controller& controller, const StoredCue& cue) {
  const Settings& settings = controller.settings;
  if (controller.entries.empty()) {
    return fade_of(settings, cue.fade_in, 0);
  }
  const Fixed length = cue.blend != unset ? cue.blend : std::max(settings.transition, cue.fade_in);
  return fade_of(settings, length, settings.bone_reset != unset ? settings.bone_reset : length);
}

void push_entry(Step& step, Controller& controller, const Entry& entry) {
  if (controller.entries.size() == most_entries) {
    evict_lightest(step, controller);
  }
  controller.entries.push_back(entry);
}

void erase_entry(Controller& controller, std::size_t index) {
  controller.entries.erase(controller.entries.begin() + static_cast<std::ptrdiff_t>(index));
  std::erase_if(controller.captures,
                [&](const CapturedValue& value) { return value.entry == index; });
  for (CapturedValue& value : controller.captures) {
    value.entry -= value.entry > index ? 1 : 0;
  }
}

void retire_entry(Step& step, Controller& controller, std::size_t index) {
  const Entry& entry = controller.entries[index];
  if (leaves_latch(step.library, controller, entry)) {
    latch(step, entry.playhead);
  }
  erase_entry(controller, index);
}

std::size_t count_covered(const Controller& controller, Fixed time) {
  const std::vector<Entry>& entries = controller.entries;
  std::size_t covered = 0;
  for (std::size_t index = controller.started_entries(time); index-- > 1;) {
    if (faded_at(controller, index, time) == entries[index].fade.longest()) {
      covered = index;
      break;
    }
  }
  // With nothing under it, a fade-out has nothing to do.
  while (covered < entries.size() && entries[covered].playhead.clip == none) {
    ++covered;
  }
  return covered;
}

void drop_covered(Step& step, Controller& controller) {
  for (std::size_t left = count_covered(controller, step.tick); left > 0; --left) {
    retire_entry(step, controller, 0);
  }
}

bool will_latch(const LibraryData& library, const Controller& controller) {
  const std::vector<Entry>& entries = controller.entries;
  return entries.size() > 1 &&
         std::any_of(entries.begin(), entries.end() - 1,
                     [&](const Entry& entry) { return leaves_latch(library, controller, entry); });
}

Tick next_covering(const Controller& controller, Tick now) {
  const Fixed pace = pace_of(controller);
  const std::size_t started = controller.started_entries(now);
  Tick due = never;
  for (std::size_t index = 1; index < started && pace != 0; ++index) {
    const Fixed left = controller.entries[index].fade.longest() - faded_at(controller, index, now);
    due = std::min(due, now + ticks_to_cover(left, pace));
  }
  return due;
}

}  // namespace tactus::detail
