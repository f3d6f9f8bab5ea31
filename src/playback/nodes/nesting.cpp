#include "playback/nodes/nesting.hpp"

#include "playback/state/controller_clock.hpp"

namespace tactus::detail {

bool is_owner_showing(const LibraryData& library, const EntityState& state,
                      const Controller& nested, Fixed time) {
  const std::uint32_t owner = library.machines[nested.run.machine].owner;
  const auto shows_owner = [&](const Controller& other) {
    for (std::size_t index = count_covered(other, time); index < other.started_entries(time);
         ++index) {
      if (other.entries[index].playhead.clip == owner && can_play(library, other, owner)) {
        return !is_dormant(library, state, other, time);
      }
    }
    return false;
  };
  return std::ranges::any_of(state.controllers, shows_owner);
}

bool is_stepped(const LibraryData& library, const Controller& controller) {
  if (!library.nodes || controller.paused || is_nested(library, controller)) {
    return false;
  }
  const auto has_children = [&](const BlendEntry& entry) {
    const bool has_finished = &entry == &controller.entries.back() && controller.play.finished;
    return entry.playhead.clip != none && library.clips[entry.playhead.clip].has_children &&
           !has_finished;
  };
  const std::uint32_t machine = controller.run.machine;
  return std::ranges::any_of(controller.entries, has_children) ||
         (machine != none && library.machines[machine].has_scripts);
}

}  // namespace tactus::detail
