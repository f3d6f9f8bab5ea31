#include "playback/step/held_properties.hpp"

#include "playback/state/controller_clock.hpp"

namespace tactus::detail {
namespace {

/// Whether the newer held properties cover all of the older.
bool hides(const LibraryData& library, const HeldProperties& newer, const HeldProperties& older) {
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

void add_held(std::vector<HeldProperties>& held_properties, const HeldProperties& held) {
  if (held_properties.size() == max_held_properties) {
    held_properties.erase(held_properties.begin());
  }
  held_properties.push_back(held);
}

}  // namespace

void hold_properties(Step& step, const Controller& controller, std::size_t index) {
  const BlendEntry& entry = controller.entries[index];
  const Playhead& playhead = entry.playhead;
  const HeldProperties newest{
      .clip = playhead.clip,
      .loops = playhead.loop == LoopMode::loop,
      .has_lapped = entry.has_lapped,
      .position = playhead.position(),
      .weight = progress_of(entry.fade, entry.fade.elapsed, entry.fade.length)};
  std::vector<HeldProperties>& held_properties = step.state.held_properties;
  std::erase_if(held_properties,
                [&](const HeldProperties& older) { return hides(step.library, newest, older); });

  // A capture that is under way goes on from the value beneath it.
  const bool is_capturing =
      !entry.has_lapped && newest.position < step.library.clips[newest.clip].fully_keyed_from;
  for (const CapturedValue& value : controller.captures) {
    if (is_capturing && value.entry == index) {
      HeldProperties beneath = newest;
      beneath.captured_property = value.property;
      beneath.captured = value.numbers;
      add_held(held_properties, beneath);
    }
  }
  add_held(held_properties, newest);
}

}  // namespace tactus::detail
