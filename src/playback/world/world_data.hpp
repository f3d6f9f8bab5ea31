#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "pack/bits.hpp"
#include "playback/events/dispatcher.hpp"
#include "playback/history/history.hpp"
#include "playback/library/registry.hpp"
#include "playback/modifiers/pose_inputs.hpp"
#include "playback/world/dirty_set.hpp"
#include "playback/world/lifetime.hpp"
#include "playback/world/schedule.hpp"
#include "tactus/playback/world.hpp"

namespace tactus::detail {

/// A sum of one hash for each slot, which is kept up to date by hashing only those that change.
struct RunningHash {
  std::vector<std::uint64_t> by_slot;
  std::uint64_t sum = 0;
  DirtySet stale;

  /// Scratch.
  std::vector<std::uint32_t> slots;
};

/// The saved form of every slot, and the ticks that it is true of. Rollback saves on every tick,
/// and most ticks change nothing but the clock.
struct SavedSlots {
  BitWriter body;
  Tick from = never;
  Tick through = never;

  void forget_from(Tick tick) { through = std::min(through, tick - 1); }
};

/// A client shows each tick as it was sent, without the commands that came later in it.
inline HistoryTime history_time_in(const ClientView& view, Tick tick) {
  return view.is_of_client() ? HistoryTime::when_sent(tick) : HistoryTime(tick);
}

struct WorldData {
  explicit WorldData(const WorldOptions& options);
  WorldData(const WorldData&) = delete;
  WorldData& operator=(const WorldData&) = delete;
  ~WorldData();

  /// The World has gone. This cuts it off from its handler, its Server and track_owner().
  void stop_callbacks();

  /// The World that owns this has moved there.
  void note_owner(World* world) const;

  /// Fails if the handle is stale.
  [[nodiscard]] Result<const StateRecord*> find(Entity entity) const;

  /// The same at a time, which must be in the history. It gives what History::find() does.
  [[nodiscard]] Result<const StateRecord*> find_at(Entity entity, const ClientView& view) const;

  /// For an entity that has a state at a time. They are known only between two ticks of the
  /// history.
  void read_next_inputs(Entity entity, const EntityState& at_time, const ClientView& view,
                        History::Scratch& scratch, NextInputs& out) const;

  [[nodiscard]] std::string outside_history(const std::string& tick) const;

  /// Fails for a call that a handler must not make. Game events' handlers may make those that
  /// change entities, since a replay calls them again.
  [[nodiscard]] Result<void> check_caller(std::string_view action, bool changes_entities) const;

  [[nodiscard]] EventContext event_context_of(std::uint32_t slot);

  /// Unpacks an entity into `state`, to work on it now.
  [[nodiscard]] Step open(std::uint32_t slot);

  /// Keeps what a Step wrote, and works out when the entity is next due.
  void close(const Step& step);

  /// The same for one that has only applied a controller's input, and has fired nothing.
  void close_after_input(const Step& step);
  void schedule_wake(std::uint32_t slot, const Due& due);

  /// A null state destroys the entity.
  void write(Entity entity, const EntityState* written, Tick steady_until);

  /// Drops every slot and the history. put() each slot in turn, and then wake them all.
  void start_afresh(Tick tick);
  void put(Entity entity, const EntityState* given);

  /// Tells all that keep something derived from a slot's state.
  void mark_changed(std::uint32_t slot);

  /// The same, after a change in the present tick.
  void note_write(std::uint32_t slot);

  /// Tells each HitScene that what it knows from a tick on is out of date.
  void mark_changed_from(Tick tick);

  /// Tells a Server that a load or a rewind has changed it.
  void mark_replaced(std::uint32_t slot) const;

  /// Null stops the logging.
  void set_change_log(std::shared_ptr<ChangeLog> log);

  /// After a load, tells the dispatcher which calls the states of some slots have outstanding.
  void expect_calls(std::uint32_t first_slot = 0, std::uint32_t end_slot = none);

  /// Sets the clock back, and tells no handler.
  void restore(Tick tick);

  Lifetime lifetime;
  Tick now;
  Tick oldest;
  Tick history_length;
  std::uint64_t seed;
  Registry registry;
  History history;
  Schedule schedule;
  Dispatcher dispatcher;

  /// Every slot with start keys still to fire, and perhaps others.
  std::vector<std::uint32_t> starting;

  // A quiet tick reads nothing from here on.
  RunningHash hashes;
  SavedSlots saved_slots;

  /// Null unless a Server is replicating it.
  std::shared_ptr<ChangeLog> change_log;

  /// One for each Crowd that draws it.
  std::vector<std::weak_ptr<DirtySet>> dirty_sets;

  /// One for each HitScene: the first tick that has changed since it last looked. None of them has
  /// looked beyond `watched_through`.
  std::vector<std::weak_ptr<Tick>> first_changes;
  Tick watched_through = -never;

  /// Null until track_owner() is called.
  std::shared_ptr<World*> owner;

  /// No slot has changed after this tick.
  Tick last_write;

  /// No slot before this one is free.
  std::uint32_t first_free = 0;

  // Scratch.
  EntityState state;
  std::vector<ResolvedCommand> resolved_commands;
  std::vector<EventRecord> calls;
  std::vector<std::uint32_t> woken;
  std::vector<Entity> with_commands;
  Bytes bytes;
  BitWriter bits;
  History::Scratch past_record;
};

/// Where a World is, however callbacks move it. It points to null once the World has gone.
std::shared_ptr<World* const> track_owner(World& world);

// The work of World::apply(), set_parameter(), set_variable(), end_tick() and save(), for a Server,
// which outlasts a move of the World.
Result<void> give_command(WorldData& world, Entity entity, std::string_view controller,
                          const Command& command);
Result<void> give_entity_inputs(WorldData& world, Entity entity,
                                std::span<const ResolvedCommand> inputs);
Result<void> give_parameters(WorldData& world, Entity entity,
                             std::span<const ParameterValue> values);
Result<void> end_tick(WorldData& world);
void save_entity(WorldData& world, const StateRecord& record, Bytes& out);

}  // namespace tactus::detail
