#include "playback/nodes/nesting.hpp"

#include "playback/graph/graph_data.hpp"
#include "playback/state/controller_clock.hpp"

namespace tactus::detail {
namespace {

/// Whether an entry shows a machine, or else the clip group that owns it.
bool shows_machine(const LibraryData& library, const Controller& controller, std::size_t entry,
                   std::uint32_t machine) {
  const std::uint32_t owner = library.machines[machine].owner;
  const GraphData* graph = graph_of(library, controller, entry);
  if (graph == nullptr) {
    return controller.entries[entry].playhead.clip == owner;
  }
  const auto is_its_node = [&](const ShownNode& shown) {
    const ClipNode& clip = graph->nodes[shown.node].clip;
    return clip.machine != none ? clip.machine == machine : clip.playhead.clip == owner;
  };
  const GraphRun* run = find_run(controller, entry);
  return run != nullptr && std::ranges::any_of(run->shown, is_its_node);
}

}  // namespace

bool is_owner_showing(const LibraryData& library, const EntityState& state,
                      const Controller& nested, Fixed time) {
  const auto shows_owner = [&](const Controller& other) {
    for (std::size_t index = count_covered(other, time); index < other.started_entries(time);
         ++index) {
      if (shows_machine(library, other, index, nested.run.machine) &&
          can_play(library, other, other.entries[index].playhead.clip)) {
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
