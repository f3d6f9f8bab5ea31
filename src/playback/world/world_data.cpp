#include "playback/world/world_data.hpp"

#include "playback/step/pending_undos.hpp"
#include "playback/world/world_inputs.hpp"

namespace tactus::detail {

WorldData::WorldData(const WorldOptions& options)
    : now(options.start),
      oldest(options.start),
      history_length(options.history),
      seed(options.seed),
      registry{.tick_rate = options.tick_rate},
      dispatcher(registry, options),
      last_write(options.start) {}

WorldData::~WorldData() {
  stop_callbacks();
}

void WorldData::stop_callbacks() {
  dispatcher.stop();
  note_owner(nullptr);
  set_change_log(nullptr);
}

void WorldData::set_change_log(std::shared_ptr<ChangeLog> log) {
  dispatcher.set_change_log(log.get());
  if (change_log) {
    change_log->world = nullptr;
    change_log->last_names = registry.controllers;
  } else if (log) {
    // With no listener, entities sleep through their events.
    schedule.wake_all(now, history.slot_count());
  }
  change_log = std::move(log);
}

void WorldData::note_owner(World* world) const {
  if (owner) {
    *owner = world;
  }
}

std::shared_ptr<World* const> track_owner(World& world) {
  std::shared_ptr<World*>& owner = world.data().owner;
  if (!owner) {
    owner = std::make_shared<World*>(&world);
  }
  return owner;
}

Result<const StateRecord*> WorldData::find(Entity entity) const {
  const StateRecord* record = history.find(entity.index, now);
  if (record == nullptr || !record->holds(entity)) {
    return fail("the handle of entity " + std::to_string(entity.index) +
                " is stale: it has been destroyed, or was never spawned");
  }
  return record;
}

Result<const StateRecord*> WorldData::find_at(Entity entity, const ClientView& view) const {
  const Tick tick = floor(view.time);
  if (tick < oldest || tick > now) {
    return fail(outside_history(view.time.to_string()));
  }
  const StateRecord* record = history.find(entity.index, history_time_in(view, tick));
  if (record == nullptr || !record->holds(entity)) {
    return fail("the handle of entity " + std::to_string(entity.index) + " is stale at tick " +
                std::to_string(tick) + ": it had been destroyed, or had not been spawned");
  }
  return record;
}

void WorldData::read_next_inputs(Entity entity, const EntityState& at_time, const ClientView& view,
                                 History::Scratch& scratch, NextInputs& out) const {
  const HistoryTime next = history_time_in(view, floor(view.time) + 1);
  const bool is_wanted = view.time != floor(view.time) && next <= now &&
                         has_pose_inputs(registry.library(at_time.library), at_time);
  const StateRecord* record = is_wanted ? history.find(entity.index, next) : nullptr;
  out.is_known =
      record != nullptr && record->holds(entity) && library_of(record->packed()) == at_time.library;
  if (out.is_known) {
    const std::span parameters =
        inputs_of(history.as_of(record, next, scratch).packed()).parameters;
    out.parameters.assign(parameters.begin(), parameters.end());
  }
}

std::string WorldData::outside_history(const std::string& tick) const {
  return "tick " + tick + " is outside the history, which runs from " + std::to_string(oldest) +
         " to " + std::to_string(now);
}

Result<void> WorldData::check_caller(std::string_view action, bool changes_entities) const {
  const Dispatcher::Caller caller = dispatcher.caller();
  if (caller == Dispatcher::Caller::game ||
      (caller == Dispatcher::Caller::game_handler && changes_entities)) {
    return {};
  }
  return fail(changes_entities ? "the handler of a cosmetic event or an undo cannot " +
                                     std::string(action) + ", since a replay would not repeat it"
                               : "an event handler cannot " + std::string(action));
}

EventContext WorldData::event_context_of(std::uint32_t slot) {
  const StateRecord& record = history.present(slot);
  const std::uint32_t library = library_of(record.packed());
  return {registry.library(library), library, record.entity, now, dispatcher.events()};
}

Step WorldData::open(std::uint32_t slot) {
  history.present(slot).unpack(state);
  return {event_context_of(slot), state, false, false, change_log.get()};
}

void WorldData::close(const Step& step) {
  const Due due = next_due(step.library, step.state, now);
  if (step.changed || (step.has_stepped_graphs && !patch_controllers(*this, step, due.change))) {
    write(step.entity, &step.state, due.change);
  }
  schedule_wake(step.entity.index, due);
}

void WorldData::close_after_input(const Step& step) {
  const Due due = next_due(step.library, step.state, now);
  if (step.changed && !patch_controllers(*this, step, due.change)) {
    write(step.entity, &step.state, due.change);
  }
  schedule_wake(step.entity.index, due);
}

void WorldData::schedule_wake(std::uint32_t slot, const Due& due) {
  schedule.set(slot, now, std::min(due.change, dispatcher.is_listening() ? due.event : never));
}

void WorldData::note_write(std::uint32_t slot) {
  mark_changed(slot);
  saved_slots.forget_from(now);
  mark_changed_from(now);
  last_write = now;
}

void WorldData::write(Entity entity, const EntityState* written, Tick steady_until) {
  history.write(entity, now, written, steady_until);
  note_write(entity.index);
  if (written == nullptr) {
    first_free = std::min(first_free, entity.index);
    schedule.set(entity.index, now, never);
  } else if (has_pending_start_keys(*written)) {
    starting.push_back(entity.index);
  }
}

void WorldData::start_afresh(Tick tick) {
  for (std::uint32_t slot = 0; slot < history.slot_count(); ++slot) {
    mark_changed(slot);
  }
  history.clear();
  starting.clear();
  first_free = 0;
  saved_slots.forget_from(-never);
  mark_changed_from(-never);
  now = tick;
  oldest = tick;
  last_write = tick;
}

void WorldData::put(Entity entity, const EntityState* given) {
  write(entity, given,
        given != nullptr ? next_due(registry.library(given->library), *given, now).change : never);
}

void WorldData::mark_changed(std::uint32_t slot) {
  hashes.stale.mark(slot);
  if (change_log) {
    change_log->touch(slot).is_written = true;
  }
  for (const std::weak_ptr<DirtySet>& dirty_set : dirty_sets) {
    if (const std::shared_ptr<DirtySet> held = dirty_set.lock()) {
      held->mark(slot);
    }
  }
}

void WorldData::mark_changed_from(Tick tick) {
  if (tick > watched_through) {
    return;
  }
  for (const std::weak_ptr<Tick>& first_change : first_changes) {
    if (const std::shared_ptr<Tick> held = first_change.lock()) {
      *held = std::min(*held, tick);
    }
  }
  watched_through = tick - 1;
}

void WorldData::mark_replaced(std::uint32_t slot) const {
  if (change_log) {
    change_log->touch(slot).is_replaced = true;
  }
}

void WorldData::expect_calls(std::uint32_t first_slot, std::uint32_t end_slot) {
  const auto has_undos_on_stop = [](const Library& library) {
    return library.data().has_undos_on_stop;
  };
  if (std::ranges::none_of(registry.libraries, has_undos_on_stop)) {
    return;
  }
  calls.clear();
  for (std::uint32_t slot = first_slot; slot < end_slot && slot < history.slot_count(); ++slot) {
    if (const StateRecord& record = history.present(slot); record.is_alive()) {
      record.unpack(state);
      list_outstanding_calls(
          {registry.library(state.library), state.library, record.entity, now, calls}, state);
    }
  }
  dispatcher.expect_calls({now, first_slot, end_slot}, calls);
}

void WorldData::restore(Tick tick) {
  if (change_log) {
    change_log->note_rewind(tick);
  }
  history.rewind(tick, [&](std::uint32_t slot) {
    mark_changed(slot);
    mark_replaced(slot);
    if (slot >= history.slot_count() || !history.present(slot).is_alive()) {
      first_free = std::min(first_free, slot);
    } else if (history.present(slot).steady_until == tick + 1) {
      starting.push_back(slot);
    }
  });
  if (last_write > tick) {
    saved_slots.forget_from(tick + 1);
    last_write = tick;
  }
  mark_changed_from(tick + 1);
  now = tick;
  schedule.rewind(now, history.slot_count());
}

}  // namespace tactus::detail
