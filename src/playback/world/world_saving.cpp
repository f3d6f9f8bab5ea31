// A World's saving, loading, checksums and comparison.

#include <cstring>

#include "playback/saving/difference.hpp"
#include "playback/saving/migrations/migrations.hpp"
#include "playback/saving/state_checksum.hpp"
#include "playback/saving/state_reader.hpp"
#include "playback/saving/state_writer.hpp"
#include "playback/world/world_data.hpp"

namespace tactus {
namespace detail {
namespace {

/// Into the World's scratch. Null for an entity that has been destroyed.
const EntityState* unpacked(WorldData& world, const StateRecord& record) {
  if (!record.is_alive()) {
    return nullptr;
  }
  record.unpack(world.state);
  return &world.state;
}

void write_slots(WorldData& world, Tick tick, BitWriter& out) {
  std::size_t count = world.history.slot_count();
  while (count > 0 && world.history.find(count - 1, tick) == nullptr) {
    --count;
  }
  StateWriter writer(out, world.registry, world.registry.controllers);
  writer.write_slot_count(count);
  for (std::size_t slot = 0; slot < count; ++slot) {
    const StateRecord& record =
        world.history.as_of(world.history.find(slot, tick), tick, world.past_record);
    writer.write_slot(record.entity.generation, unpacked(world, record));
  }
}

/// The body of the World as it was at a tick in the history.
ByteSpan body_at(WorldData& world, Tick tick) {
  SavedSlots& kept = world.saved_slots;
  if (tick < kept.from || tick > kept.through) {
    write_slots(world, tick, kept.body);
    kept.from = std::min(tick, world.last_write);
    kept.through = tick >= world.last_write ? never : tick;
  }
  return kept.body.bytes();
}

/// Whether the World would have saved this very body at a tick in its history.
bool is_own_past(WorldData& world, const Envelope& saved) {
  if (saved.tick < world.oldest || saved.tick > world.now) {
    return false;
  }
  const ByteSpan own = body_at(world, saved.tick);
  return own.size() == saved.body.size() &&
         std::memcmp(own.data(), saved.body.data(), own.size()) == 0;
}

std::uint64_t hash_state(WorldData& world, const StateRecord& record) {
  const EntityState* state = unpacked(world, record);
  return state != nullptr ? checksum_of_state(*state, world.registry, world.bytes) : hash_bytes({});
}

/// Reads it all once first, so that a fault changes nothing.
Result<void> replace_world(WorldData& world, const Envelope& saved) {
  ControllerNames& names = world.registry.controllers;
  const std::size_t known_names = names.size();
  Result<void> read = StateReader(saved, world.registry, names)
                          .read_slots(world.state, [](Entity, const EntityState*) {});
  if (!read) {
    names.shrink_to(known_names);
    return read;
  }
  if (world.change_log) {
    world.change_log->note_rewind(saved.tick);
  }
  world.start_afresh(saved.tick);
  read = StateReader(saved, world.registry, names)
             .read_slots(world.state, [&](Entity entity, const EntityState* state) {
               world.put(entity, state);
               world.mark_replaced(entity.index);
             });
  world.schedule.wake_all(world.now, world.history.slot_count());
  return read;
}

Result<void> load_world(WorldData& world, ByteSpan bytes) {
  const Result<Envelope> saved =
      open_saved_state(bytes, SavedKind::world, world.registry, world.bits);
  if (!saved) {
    return fail(saved.error());
  }
  if (is_own_past(world, *saved)) {
    // That is only a rewind, and the history before it still holds.
    world.restore(saved->tick);
  } else if (Result<void> replaced = replace_world(world, *saved); !replaced) {
    return replaced;
  }
  world.dispatcher.note_loaded(saved->tick, saved->checksum);
  world.expect_calls();
  return {};
}

Result<void> load_entity(WorldData& world, Entity entity, ByteSpan bytes) {
  const Result<Envelope> saved =
      open_saved_state(bytes, SavedKind::entity, world.registry, world.bits);
  if (!saved) {
    return fail(saved.error());
  }
  StateReader reader(*saved, world.registry, world.registry.controllers);
  if (Result<void> read = reader.read_entity(world.state); !read) {
    return read;
  }
  if (saved->tick > world.now) {
    return fail("the state was saved at tick " + std::to_string(saved->tick) +
                ", and the world has only reached " + std::to_string(world.now));
  }
  const std::uint32_t library = world.state.library;
  Step step{
      {world.registry.library(library), library, entity, saved->tick, world.dispatcher.events()},
      world.state};
  return catch_up(step, world.now).map([&] {
    world.close(step);
    world.mark_replaced(entity.index);
    world.dispatcher.resume_from(world.now);
    world.expect_calls(entity.index, entity.index + 1);
  });
}

std::string describe_slot(std::uint32_t generation, bool is_alive) {
  return generation == 0 ? "absent" : std::to_string(generation) + (is_alive ? "" : " (destroyed)");
}

/// A generation of zero is a slot that was not saved.
std::optional<Difference> compare_slot(const WorldData& world, Entity saved_entity,
                                       const EntityState* saved, const ControllerNames& names) {
  const StateRecord* record = world.history.find(saved_entity.index, world.now);
  const StateRecord& present = record != nullptr ? *record : StateRecord();
  std::optional<Difference> found;
  if (present.entity.generation != saved_entity.generation ||
      present.is_alive() != (saved != nullptr)) {
    found = Difference{.field = "generation",
                       .saved = describe_slot(saved_entity.generation, saved != nullptr),
                       .present = describe_slot(present.entity.generation, present.is_alive())};
  } else if (saved != nullptr) {
    EntityState state;
    record->unpack(state);
    found = first_difference({*saved, names}, {state, world.registry.controllers}, world.registry);
  }
  if (found) {
    found->entity = {saved_entity.index,
                     std::max(saved_entity.generation, present.entity.generation)};
  }
  return found;
}

}  // namespace

void save_entity(WorldData& world, const StateRecord& record, Bytes& out) {
  record.unpack(world.state);
  write_saved_entity(world.state, world.registry, world.now, world.bits, out);
}

}  // namespace detail

void World::save(std::vector<std::byte>& out, std::span<const std::byte> host_data) {
  detail::WorldData& world = *data_;
  const detail::Envelope envelope{detail::SavedKind::world, world.registry.tick_rate, world.now,
                                  host_data, detail::body_at(world, world.now)};
  world.dispatcher.note_saved(world.now, write_envelope(envelope, out));
}

Result<void> World::load(std::span<const std::byte> bytes) {
  return data_->check_caller("load", false).and_then([&] {
    return detail::load_world(*data_, bytes);
  });
}

std::span<const std::byte> World::host_data_of(std::span<const std::byte> saved) const {
  const Result<detail::Envelope> envelope =
      read_envelope(saved, detail::SavedKind::world, data_->registry.tick_rate);
  return envelope ? envelope->host_data : std::span<const std::byte>();
}

Result<void> World::save(Entity entity, std::vector<std::byte>& out) {
  return data_->find(entity).map(
      [&](const detail::StateRecord* record) { save_entity(*data_, *record, out); });
}

Result<void> World::load(Entity entity, std::span<const std::byte> bytes) {
  detail::WorldData& world = *data_;
  const detail::KeepAlive alive(world);
  const Result<const detail::StateRecord*> found =
      world.check_caller("load", false).and_then([&] { return world.find(entity); });
  if (!found) {
    return fail(found.error());
  }
  const std::size_t known_names = world.registry.controllers.size();
  Result<void> loaded = detail::load_entity(world, entity, bytes);
  if (!loaded) {
    world.registry.controllers.shrink_to(known_names);
  }
  return loaded;
}

std::uint64_t World::checksum() {
  detail::WorldData& world = *data_;
  detail::RunningHash& hashes = world.hashes;
  hashes.stale.take(hashes.slots);
  for (const std::uint32_t slot : hashes.slots) {
    hashes.by_slot.resize(std::max<std::size_t>(hashes.by_slot.size(), slot + 1));
    std::uint64_t hash = 0;
    if (const detail::StateRecord* record = world.history.find(slot, world.now)) {
      hash = hash_combine(detail::hash_state(world, *record),
                          std::uint64_t{slot} << 32 | record->entity.generation);
    }
    hashes.sum += hash - std::exchange(hashes.by_slot[slot], hash);
  }
  return hash_combine(hashes.sum, static_cast<std::uint64_t>(world.now));
}

Result<std::uint64_t> World::checksum(Entity entity) {
  return data_->find(entity).map(
      [&](const detail::StateRecord* record) { return detail::hash_state(*data_, *record); });
}

Result<std::optional<Difference>> World::compare(std::span<const std::byte> saved) const {
  const detail::WorldData& world = *data_;
  detail::BitWriter storage;
  const Result<detail::Envelope> envelope =
      open_saved_state(saved, detail::SavedKind::world, world.registry, storage);
  if (!envelope) {
    return fail(envelope.error());
  }
  std::optional<Difference> found;
  if (envelope->tick != world.now) {
    found = Difference{.field = "tick",
                       .saved = std::to_string(envelope->tick),
                       .present = std::to_string(world.now)};
  }
  detail::ControllerNames names;
  detail::EntityState scratch;
  std::uint32_t slot_count = 0;
  const auto compare_next = [&](Entity entity, const detail::EntityState* state) {
    found = found ? found : detail::compare_slot(world, entity, state, names);
    slot_count = entity.index + 1;
  };
  detail::StateReader reader(*envelope, world.registry, names);
  return reader.read_slots(scratch, compare_next).map([&] {
    compare_next({slot_count, 0}, nullptr);
    return found;
  });
}

}  // namespace tactus
