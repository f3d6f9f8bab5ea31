// Moving a World's entities and history into another, whose libraries may differ.

#include <algorithm>
#include <memory>
#include <tuple>
#include <utility>

#include "playback/saving/missing_items.hpp"
#include "playback/saving/state_reader.hpp"
#include "playback/saving/state_writer.hpp"
#include "playback/world/world_data.hpp"

namespace tactus {
namespace detail {
namespace {

/// What a slot holds from one tick on.
struct PastState {
  Tick since = 0;
  Entity entity;

  /// Null once it has been destroyed.
  std::unique_ptr<EntityState> state;
};

/// Saved state has names where a World has indices, so it serves as the translation.
Result<EntityState> translate_state(EntityState state, Tick tick, const Registry& from,
                                    Registry& to) {
  if (from.tick_rate != to.tick_rate) {
    return fail("the old world runs at " + std::to_string(from.tick_rate) +
                " ticks a second, and the new one at " + std::to_string(to.tick_rate));
  }
  BitWriter body;
  StateWriter(body, from, from.controllers, StateWriter::Ids::whole).write_state(state);
  StateReader reader({.tick = tick, .body = body.bytes()}, to, to.controllers);
  return reader.read_entity(state).map([&] { return std::move(state); });
}

Result<EntityState> translate_what_is_left(EntityState state, const WorldData& from, Registry& to) {
  const LibraryData& library = from.registry.library(state.library);
  if (const std::optional<std::uint32_t> next = to.find(library.id)) {
    drop_missing_items(state, library, to.library(*next), from.now);
  }
  // A command that a handler left for the next tick may name what has gone too.
  for (const TimedCommand& command : std::exchange(state.deferred, {})) {
    state.deferred.push_back(command);
    if (!translate_state(state, from.now, from.registry, to)) {
      state.deferred.pop_back();
    }
  }
  return translate_state(std::move(state), from.now, from.registry, to);
}

/// Appends a slot's states back to `oldest`, which it raises past any that cannot be translated.
Result<void> translate_slot(const WorldData& from, std::uint32_t slot, Registry& to, Tick& oldest,
                            std::vector<PastState>& states) {
  History::Scratch scratch;
  for (Tick tick = from.now; tick >= oldest; tick = states.back().since - 1) {
    const StateRecord* record = from.history.find(slot, tick);
    if (record == nullptr) {
      break;
    }
    record = &from.history.as_of(record, tick, scratch);
    PastState past{record->since.tick(), record->entity};
    if (record->is_alive()) {
      EntityState own;
      record->unpack(own);
      Result<EntityState> state = translate_state(own, past.since, from.registry, to);
      if (!state && tick == from.now) {
        state = translate_what_is_left(own, from, to);
        if (!state) {
          return fail(state.error());
        }
        oldest = past.since = from.now;
      }
      if (!state) {
        oldest = tick + 1;
        break;
      }
      past.state = std::make_unique<EntityState>(std::move(*state));
    }
    states.push_back(std::move(past));
  }
  return {};
}

void write_history(WorldData& world, std::vector<PastState>& states, Tick oldest, Tick now) {
  // In each tick, new slots must be written in order, and a slot's later state last.
  std::ranges::sort(states, {}, [&](const PastState& past) {
    return std::tuple(std::max(past.since, oldest), past.entity.index, past.since);
  });
  world.start_afresh(oldest);
  for (const PastState& past : states) {
    world.now = std::max(past.since, oldest);
    world.put(past.entity, past.state.get());
  }
  world.now = now;
  world.schedule.wake_all(now, world.history.slot_count());
}

Result<void> take_over(WorldData& world, WorldData& other) {
  if (world.history.slot_count() != 0 || world.registry.controllers.size() != 0) {
    return fail("only a new world can take over from another");
  }
  // So that each name has the same index in both.
  for (const std::string_view name : other.registry.controllers.all()) {
    static_cast<void>(world.registry.controllers.index_of(name));
  }
  Tick oldest = std::max(other.oldest, other.now - world.history_length);
  std::vector<PastState> states;
  for (std::uint32_t slot = 0; slot < other.history.slot_count(); ++slot) {
    if (Result<void> done = translate_slot(other, slot, world.registry, oldest, states); !done) {
      world.registry.controllers.shrink_to(0);
      return done;
    }
  }
  write_history(world, states, oldest, other.now);
  other.dispatcher.resume_from(other.now);
  world.dispatcher.take_over_from(other.dispatcher);
  world.expect_calls();
  return {};
}

}  // namespace
}  // namespace detail

Result<void> World::take_over_from(World& other) {
  detail::WorldData& world = *data_;
  detail::WorldData& old = *other.data_;
  const detail::KeepAlive alive(world);
  const detail::KeepAlive old_alive(old);
  if (&world == &old) {
    return fail("a world cannot take over from itself");
  }
  return old.check_caller("hand its world over", false).and_then([&] {
    return detail::take_over(world, old);
  });
}

}  // namespace tactus
