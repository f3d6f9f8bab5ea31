#include "playback/latches.hpp"

#include "playback/controller_clock.hpp"

namespace tactus::detail {
namespace {

/// Whether a latch leaves nothing of an older one to be seen.
bool hides(const LibraryData& library, const Latch& newer, const Latch& older) {
  const LibraryClip& clip = library.clips[newer.clip];
  const LibraryClip& older_clip = library.clips[older.clip];
  if (newer.weight != 1) {
    return false;
  }
  if (newer.clip == older.clip && !clip.has_captures && newer.position >= older.position &&
      (newer.has_lapped || !older.has_lapped)) {
    return true;
  }
  return newer.position >= clip.fully_keyed_from &&
         (older_clip.tracks->nested.empty() || newer.clip == older.clip) &&
         std::ranges::includes(clip.sorted_properties, older_clip.sorted_properties);
}

void add_latch(std::vector<Latch>& latches, const Latch& latch) {
  if (latches.size() == max_latches) {
    latches.erase(latches.begin());
  }
  latches.push_back(latch);
}

}  // namespace

void leave_latch(Step& step, const Controller& controller, std::size_t index) {
  const Entry& entry = controller.entries[index];
  const Playhead& playhead = entry.playhead;
  const Latch newest{.clip = playhead.clip,
                     .loops = playhead.loop == LoopMode::loop,
                     .has_lapped = entry.has_lapped,
                     .position = playhead.position(),
                     .weight = progress_of(entry.fade, entry.fade.elapsed, entry.fade.length)};
  std::vector<Latch>& latches = step.state.latches;
  std::erase_if(latches, [&](const Latch& older) { return hides(step.library, newest, older); });

  // A capture that is under way goes on from the value beneath it.
  const bool is_capturing =
      !entry.has_lapped && newest.position < step.library.clips[newest.clip].fully_keyed_from;
  for (const CapturedValue& value : controller.captures) {
    if (is_capturing && value.entry == index) {
      Latch beneath = newest;
      beneath.captured_property = value.property;
      beneath.captured = value.numbers;
      add_latch(latches, beneath);
    }
  }
  add_latch(latches, newest);
}

}  // namespace tactus::detail
