// Moving a World to another tick.

#include "playback/world/world_data.hpp"

namespace tactus {
namespace detail {
namespace {

void shift_world(WorldData& world, Tick tick) {
  std::vector<std::pair<Entity, std::optional<EntityState>>> slots;
  for (std::size_t slot = 0; slot < world.history.slot_count(); ++slot) {
    const StateRecord& record = world.history.present(slot);
    auto& [entity, state] = slots.emplace_back(record.entity, std::nullopt);
    if (record.is_alive()) {
      record.unpack(state.emplace());
      shift_state(world.registry.library(state->library), *state, tick - world.now);
    }
  }
  if (world.change_log) {
    world.change_log->note_shift(tick - world.now);
  }
  world.start_afresh(tick);
  for (const auto& [entity, state] : slots) {
    world.put(entity, state ? &*state : nullptr);
  }
  world.schedule.wake_all(tick, slots.size());
  world.dispatcher.start_afresh(tick);
}

}  // namespace
}  // namespace detail

Result<void> World::shift_clock(Tick tick) {
  // Half the range, so that the ticks in its states stay within the whole.
  if (tick < -limits::tick / 2 || tick > limits::tick / 2) {
    return fail("the tick must be within " + std::to_string(limits::tick / 2) + " of zero");
  }
  detail::WorldData& world = *data_;
  const detail::KeepAlive alive(world);
  return world.check_caller("shift the clock", false).map([&] {
    world.dispatcher.resume_from(world.now);
    detail::shift_world(world, tick);
  });
}

}  // namespace tactus
