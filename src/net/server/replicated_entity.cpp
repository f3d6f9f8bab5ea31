#include "net/server/replicated_entity.hpp"

#include "net/server/outbox.hpp"
#include "net/wire/snapshot.hpp"
#include "playback/saving/state_writer.hpp"

namespace tactus::detail {
namespace {

// The least ticks from one packet to another that only confirms events. The second is for those of
// a clip that is going round again, which in a crowd never stop.
constexpr Tick usual_confirmation_gap = 1;
constexpr Tick looping_confirmation_gap = 6;

}  // namespace

ReplicatedEntity::ReplicatedEntity(Address address, WorldData& world, Entity entity,
                                   const ServerOptions& options,
                                   std::shared_ptr<const ShadowSimulator> simulator)
    : address_(address),
      change_log_(world.change_log),
      world_(world),
      entity_(entity),
      library_index_(library_of(world.history.present(entity.index).packed())),
      options_(options),
      simulator_(std::move(simulator)) {
  // The changes so far may be of another entity that had its index.
  world.mark_replaced(entity.index);
}

void ReplicatedEntity::collect_events() {
  std::vector<EventRecord>& events = change_log_->touch(entity_.index).events;
  std::erase_if(events, [&](const EventRecord& event) {
    const bool is_own = event.entity == entity_ && event.library == library_index_;
    if (is_own && !viewers.empty() && is_servers(event.controller)) {
      log_.add_event(event);
    }
    return is_own;
  });
}

void ReplicatedEntity::publish(const PublishedTicks& ticks) {
  if (log_.has_grown()) {
    trim_log();
  }
  collect_events();
  ChangeLog::Slot& slot = change_log_->touch(entity_.index);
  std::vector<ChangeRecord>& changes = slot.changes;
  const bool is_replaced = slot.is_replaced || ticks.is_shifted;
  std::erase_if(changes,
                [&](const ChangeRecord& change) { return is_replaced || !is_sent(change); });
  if (std::exchange(is_frozen_, ticks.is_frozen) != ticks.is_frozen) {
    changes.insert(changes.begin(), {ticks.since, none, Freeze{is_frozen_}});
  }
  if (slot.is_written || is_replaced) {
    hash_.reset();
  }
  if (is_replaced || ((slot.is_written || !changes.empty()) && !is_explained_by(changes, ticks))) {
    start_again(ticks.now);
  } else if (!changes.empty()) {
    coder_.write(log_.begin_update(ticks.now), changes, library(), names(), ticks.now);
  }

  const LogCursor before = published(ticks.since);
  published_ = log_.end(ticks.now);
  if (published_.update != before.update) {
    for (const Viewer& viewer : viewers) {
      viewer.outbox->wake(*viewer.view, before);
    }
  } else if (published_.event != before.event) {
    announce_events(before);
  }
}

void ReplicatedEntity::announce_events(const LogCursor& cursor) const {
  const bool is_looping = std::ranges::all_of(
      log_.events_from(cursor, max_events_in_snapshot),
      [](const EventRecord& event) { return event.kind == EventKind::loop || event.pass != 0; });
  for (const Viewer& viewer : viewers) {
    viewer.outbox->confirm(*viewer.view, cursor,
                           is_looping ? looping_confirmation_gap : usual_confirmation_gap);
  }
}

bool ReplicatedEntity::is_explained_by(std::span<const ChangeRecord> changes,
                                       const PublishedTicks& ticks) {
  // Clients cannot go back before the last update, as a server that rewinds may.
  const bool is_in_order =
      std::ranges::is_sorted(changes, {}, &ChangeRecord::tick) &&
      std::ranges::all_of(changes, [&](const ChangeRecord& change) {
        return change.last_tick_before() >= ticks.since && change.tick <= ticks.now;
      });
  if (!is_in_order || changes.size() > max_changes) {
    return false;
  }
  if (!shadow_) {
    return !has_client_controllers();
  }
  std::vector<EventRecord> ignored;
  return simulator_->apply_changes(*shadow_, changes, {ignored}) &&
         simulator_->advance(*shadow_, ticks.now, {ignored}) &&
         hash_of(shadow_->state, library(), names()) == published_hash();
}

void ReplicatedEntity::start_again(Tick now) {
  const bool needs_shadow = has_client_controllers();
  const EntityState& state = project();
  coder_.reset(state);
  log_.break_updates();
  shadow_ = needs_shadow ? std::make_unique<Timeline>(Timeline{state, now, is_frozen_}) : nullptr;
}

void ReplicatedEntity::trim_log() {
  LogCursor oldest = published_;
  for (const Viewer& viewer : viewers) {
    if (const std::optional<LogCursor>& cursor = viewer.view->cursor) {
      oldest.update = std::min(oldest.update, cursor->update);
      oldest.event = std::min(oldest.event, cursor->event);
    }
  }
  log_.drop_before(oldest, options_.max_event_backlog);
}

const EntityState& ReplicatedEntity::project() const {
  EntityState& state = world_.state;
  world_.history.present(entity_.index).unpack(state);
  state.deferred.clear();
  std::erase_if(state.parameters,
                [&](const ParameterValue& set) { return !simulator_->is_sent(set.parameter); });
  const auto is_local = [&](const Controller& controller) { return !is_servers(controller.name); };
  ControllerList& controllers = state.controllers;
  const Controller* end = std::remove_if(controllers.begin(), controllers.end(), is_local);
  controllers.resize(static_cast<std::size_t>(end - controllers.begin()));
  return state;
}

std::uint64_t ReplicatedEntity::present_hash() const {
  if (!has_new_library()) {
    return hash_of(project(), library(), names());
  }
  const std::uint32_t index = library_of(world_.history.present(entity_.index).packed());
  const auto simulator =
      std::make_shared<const ShadowSimulator>(world_.registry.libraries[index], options_.policy);
  return ReplicatedEntity(address_, world_, entity_, options_, simulator).present_hash();
}

Result<void> ReplicatedEntity::save(Bytes& out) const {
  if (has_new_library()) {
    return fail("it has loaded another library since the last update");
  }
  write_saved_entity(project(), world_.registry, world_.now, world_.bits, out);
  return {};
}

std::uint64_t ReplicatedEntity::published_hash() {
  if (!hash_) {
    hash_ = present_hash();
  }
  return *hash_;
}

bool ReplicatedEntity::is_sent(const ChangeRecord& change) const {
  if (const auto* set = std::get_if<ParameterValue>(std::get_if<ResolvedCommand>(&change.what))) {
    return simulator_->is_sent(set->parameter);
  }
  const auto* taken = std::get_if<TakenTransition>(&change.what);
  return (taken == nullptr || simulator_->is_forced(taken->machine)) &&
         (change.controller == none || is_servers(change.controller));
}

bool ReplicatedEntity::is_servers(std::uint32_t controller) const {
  return !simulator_->has_client_controllers() ||
         options_.policy.authority_of(names()[controller]) != Authority::client;
}

bool ReplicatedEntity::has_client_controllers() const {
  if (!simulator_->has_client_controllers()) {
    return false;
  }
  EntityState& state = world_.state;
  world_.history.present(entity_.index).unpack(state);
  return !std::ranges::all_of(state.controllers,
                              [&](const Controller& one) { return is_servers(one.name); });
}

}  // namespace tactus::detail
