#include "playback/sample_data.hpp"

#include "playback/controller_clock.hpp"
#include "playback/fades.hpp"

namespace tactus::detail {

void add_parts(const LibraryData& library, std::uint32_t clip, Fixed position, bool loops,
               std::vector<Part>& parts) {
  const LibraryClip& parent = library.clips[clip];
  parts.push_back({clip, position, loops ? parent.length : 0});
  for (const NestedKeys& keys : parent.tracks->nested) {
    const auto after = std::ranges::upper_bound(keys, position, {}, &NestedKey::time);
    if (after == keys.begin() || after[-1].clip == none) {
      continue;
    }
    const NestedKey& key = after[-1];
    const std::uint32_t child = parent.first_of_pack + key.clip;
    Playhead playhead{.loop = key.loop, .span = library.clips[child].length};
    playhead.move((position - key.time).raw());
    if (key.loop != LoopMode::once || playhead.phase < playhead.span) {
      add_parts(library, child, playhead.position(), key.loop == LoopMode::loop, parts);
    }
  }
}

void SampleData::fill(const Version& version, const Registry& registry, Fixed at) {
  version.unpack(state);
  const LibraryData& data = registry.library(state.library);
  if (!library || &library->data() != &data) {
    library = registry.libraries[state.library];
  }
  time = at;
  has_cells = false;
  stacks.clear();
  showings.clear();
  parts.clear();
  for (const Controller& controller : state.controllers) {
    const std::size_t count = controller.started_entries(time);

    // Within a tick, an entry stays until the latch that it leaves is there.
    const std::size_t first = count_covered(controller, floor(time));
    stacks.push_back(
        {&controller, registry.controllers[controller.name], showings.size(), count - first});
    const std::array shares = shares_at(controller, time);
    for (std::size_t index = first; index < count; ++index) {
      const Entry& entry = controller.entries[index];
      const auto [playhead, seams] = place_at(controller, index, time);
      const Fixed faded = faded_at(controller, index, time);
      const std::size_t first_part = parts.size();
      if (playhead.clip != none) {
        add_parts(data, playhead.clip, playhead.position(), playhead.loop == LoopMode::loop, parts);
      }
      showings.push_back({index, playhead, entry.has_lapped || seams != 0,
                          progress_of(entry.fade, faded, entry.fade.length),
                          progress_of(entry.fade, faded, entry.fade.release), shares[index],
                          first_part, parts.size() - first_part});
    }
  }
}

}  // namespace tactus::detail
