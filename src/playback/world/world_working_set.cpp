#include "playback/history/working_set.hpp"
#include "playback/world/world_data.hpp"

namespace tactus {
namespace {

/// What a tick touches when it has to unpack a state, step it and patch it.
void add_stepping(const detail::WorldData& world, detail::WorkingSet& set) {
  world.schedule.add_to(set);
  world.history.add_next_write_to(set);
  set.add(world.resolved_commands.data(),
          std::min<std::size_t>(world.resolved_commands.capacity(), 2));
  set.add(world.woken);
  set.add(world.state.parameters);
  set.add(world.state.controllers);
  for (const detail::Controller& controller : world.state.controllers) {
    set.add(controller.entries);
    set.add(controller.graphs);
    for (const detail::GraphRun& run : controller.graphs) {
      set.add(run.clips);
      set.add(run.selectors);
      set.add(run.shown);
    }
  }
}

}  // namespace

detail::WorkingSet::Spans World::working_set(Entity entity) const {
  const detail::WorldData& world = *data_;
  if (entity.index >= world.history.slot_count()) {
    return {};
  }
  const detail::StateRecord& record = world.history.present(entity.index);
  const bool steps = record.steady_until <= world.now + 1;
  const auto* start = reinterpret_cast<const std::byte*>(&world);
  const auto* quiet_end = reinterpret_cast<const std::byte*>(&world.hashes);
  const detail::ControllerNames& names = world.registry.controllers;

  detail::WorkingSet set;
  set.add(start, steps ? sizeof(world) : static_cast<std::size_t>(quiet_end - start));
  set.add(&world.history.present()[entity.index], 1);
  set.add(reinterpret_cast<const std::byte*>(&record), record.size());
  set.add(world.registry.libraries);
  set.add(names.all());
  set.add(names.storage().get(), names.storage() ? 1 : 0);
  if (steps) {
    add_stepping(world, set);
  }
  return set.spans();
}

}  // namespace tactus
