#include "playback/saving/missing_items.hpp"

#include "playback/graph/graph_data.hpp"
#include "playback/step/fades.hpp"
#include "playback/step/root_motion.hpp"

namespace tactus::detail {
namespace {

template <typename Item>
bool has_gone(std::uint32_t index, const NameTable<Item>& from, const NameTable<Item>& to) {
  return index != none && !to.find_id(from[index].id);
}

bool has_machine_gone(const MachineRun& run, const LibraryData& library, const LibraryData& next) {
  if (run.machine == none) {
    return false;
  }
  const LibraryMachine& machine = library.machines[run.machine];
  const std::optional<std::uint32_t> found = next.machines.find_id(machine.id);
  return !found || has_gone(run.state, machine.states, next.machines[*found].states);
}

/// Whether the next library has a graph with every node and state, each of the same kind.
bool has_all_of(const LibraryClip& clip, const LibraryData& library, const LibraryData& next) {
  const GraphData* other = next.clips[*next.clips.find_id(clip.id)].graph.get();
  const auto is_kept = [&](const GraphNode& node) {
    const std::optional<std::uint32_t> found = other->nodes.find_id(node.id);
    if (!found || other->nodes[*found].kind.index() != node.kind.index() ||
        (node.slot != none && other->nodes[*found].slot == none) ||
        (node.mask != none && other->nodes[*found].mask == none)) {
      return false;
    }
    const std::uint32_t machine = node.machine.machine;
    for (std::uint32_t state = 0; machine != none && state < node.inputs.size(); ++state) {
      if (has_machine_gone({machine, state}, library, next)) {
        return false;
      }
    }
    return node.inputs.size() <= other->nodes[*found].inputs.size();
  };
  return other != nullptr && other->fades.size() >= clip.graph->fades.size() &&
         std::ranges::all_of(clip.graph->nodes, is_kept);
}

void drop_from(Controller& controller, const LibraryData& library, const LibraryData& next) {
  const auto lacks_clip = [&](const auto& item) {
    return has_gone(item.playhead.clip, library.clips, next.clips);
  };
  const bool lacks_mask = has_gone(controller.settings.mask, library.masks, next.masks);
  const bool stops =
      lacks_mask || (controller.is_playing() && lacks_clip(controller.entries.back()));
  for (std::size_t index = controller.entries.size(); index-- > 0;) {
    if (stops || lacks_clip(controller.entries[index])) {
      erase_entry(controller, index);
    }
  }
  // A graph that has lost a node or a state starts again.
  for (std::size_t entry = 0; entry < controller.entries.size(); ++entry) {
    GraphRun* run = find_run(controller, entry);
    if (run != nullptr &&
        !has_all_of(library.clips[controller.entries[entry].playhead.clip], library, next)) {
      controller.graphs.erase(run);
      std::erase_if(controller.children,
                    [&](const ChildPlayhead& child) { return child.entry == entry; });
      std::erase_if(controller.pending_undos,
                    [](const PendingUndo& undo) { return undo.node != none; });
    }
  }
  if (stops) {
    controller.play.has_pending_start = false;
    controller.pending_undos.clear();
    controller.queue.clear();
  }
  if (lacks_mask) {
    controller.settings.mask = none;
  }
  if (stops || has_machine_gone(controller.run, library, next)) {
    controller.run = {};
  }
  std::erase_if(controller.captures, [&](const CapturedValue& value) {
    return has_gone(value.property, library.properties, next.properties);
  });
  std::erase_if(controller.queue, lacks_clip);
  std::erase_if(controller.next_clips, [&](const NextClip& link) {
    return has_gone(link.clip, library.clips, next.clips) || lacks_clip(link.next);
  });
}

}  // namespace

void drop_missing_items(EntityState& state, const LibraryData& library, const LibraryData& next,
                        Tick now) {
  // While the clips that made the motion are still there.
  update_motion(library, state, now);
  for (Controller& controller : state.controllers) {
    drop_from(controller, library, next);
  }
  const auto lacks_parameter = [&](const auto& set) {
    return has_gone(set.parameter, library.parameters, next.parameters);
  };
  std::erase_if(state.parameters, lacks_parameter);
  std::erase_if(state.fades, lacks_parameter);
  for (std::uint32_t slot = 0; slot < state.variables.size(); ++slot) {
    if (has_gone(slot, library.variables, next.variables)) {
      state.variables[slot] = {};
    }
  }
  std::erase_if(state.held_properties, [&](const HeldProperties& held) {
    return has_gone(held.captured_property, library.properties, next.properties);
  });
}

}  // namespace tactus::detail
