#include "playback/saving/missing_items.hpp"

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
  std::erase_if(state.parameters, [&](const ParameterValue& set) {
    return has_gone(set.parameter, library.parameters, next.parameters);
  });
  std::erase_if(state.held_properties, [&](const HeldProperties& held) {
    return has_gone(held.captured_property, library.properties, next.properties);
  });
}

}  // namespace tactus::detail
