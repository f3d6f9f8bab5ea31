#include "playback/sample/sample_data.hpp"

#include "playback/bedrock/clip_groups.hpp"
#include "playback/state/controller_clock.hpp"
#include "playback/step/fades.hpp"

namespace tactus::detail {
namespace {

std::uint32_t lap_stamp_of(const Controller& controller, const Playhead& playhead,
                           std::uint64_t seams) {
  const PlayInstance& play = controller.play;
  if (!controller.is_playing()) {
    return 0;
  }
  // Any large odd factors would do. It only has to differ from the stamp before it.
  const std::uint64_t laps = playhead.loop == LoopMode::loop ? play.pass + seams : 0;
  const std::uint64_t identity = static_cast<std::uint64_t>(play.played_at) * 0x85EB'CA6B +
                                 std::uint64_t{play.ordinal} * 0xC2B2'AE35 +
                                 std::uint64_t{controller.name} * 0x27D4'EB2F;
  return static_cast<std::uint32_t>(2 * identity + 1 + laps * stamp_of_a_lap);
}

}  // namespace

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

void SampleData::fill(const StateRecord& version, const Registry& registry, Fixed at) {
  version.unpack(state);
  derive(registry, at);
}

void SampleData::derive(const Registry& registry, Fixed at) {
  const LibraryData& data = registry.library(state.library);
  if (!library || &library->data() != &data) {
    library = registry.libraries[state.library];
  }
  // Compared first, so that threads which sample one World do not contend for its count.
  if (controller_names != registry.controllers.storage()) {
    controller_names = registry.controllers.storage();
  }
  time = at;
  has_cells = false;
  state.variables.resize(data.variables.size());
  stacks.clear();
  showings.clear();
  parts.clear();
  for (const Controller& controller : state.controllers) {
    if (is_dormant(data, state, controller, floor(time))) {
      continue;
    }
    const std::size_t count = controller.started_entries(time);

    // Within a tick, an entry stays until the latch that it leaves is there.
    const std::size_t first = count_covered(controller, floor(time));
    stacks.push_back(
        {&controller, registry.controllers[controller.name], showings.size(), count - first});
    const std::array shares = shares_at(controller, time);
    for (std::size_t index = first; index < count; ++index) {
      const BlendEntry& entry = controller.entries[index];
      const auto [playhead, seams] = place_at(controller, index, time);
      const Fixed faded = faded_at(controller, index, time);
      const std::size_t first_part = parts.size();
      if (playhead.clip != none) {
        add_parts(data, playhead.clip, playhead.position(), playhead.loop == LoopMode::loop, parts);
      }
      showings.push_back(
          {index, playhead, entry.has_lapped || seams != 0,
           index + 1 == controller.entries.size() ? lap_stamp_of(controller, playhead, seams) : 0,
           progress_of(entry.fade, faded, entry.fade.length),
           progress_of(entry.fade, faded, entry.fade.release), shares[index], first_part,
           parts.size() - first_part});
    }
  }
}

}  // namespace tactus::detail
