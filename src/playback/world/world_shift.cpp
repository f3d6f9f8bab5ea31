// Moving a World to another tick.

#include "playback/nodes/node_driver.hpp"
#include "playback/world/world_data.hpp"

namespace tactus {
namespace detail {
namespace {

void shift_state(const LibraryData& library, EntityState& state, Tick by) {
  for (Controller& controller : state.controllers) {
    controller.anchor += by;
    if (controller.is_playing()) {
      controller.play.start += by;
      controller.play.played_at += by;
    } else {
      controller.play = {.fade_out = controller.play.fade_out};
    }
    controller.run.entered = controller.run.machine != none ? controller.run.entered + by : 0;
  }
  for (TimedCommand& command : state.deferred) {
    command.tick += by;
    if (auto* play = std::get_if<ResolvedPlay>(&command.resolved);
        play != nullptr && play->has_start) {
      play->start += by;
    }
  }
  if (library.nodes && !state.variables.empty()) {
    library.nodes->shift_clock(state, by);
  }
  for (MotionTotals& totals : state.motion) {
    totals.tick += by;
  }
}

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
