// A World's saving, loading, checksums and comparison.

#include <cstring>

#include "playback/saving/difference.hpp"
#include "playback/saving/saved_state.hpp"
#include "playback/world/world_data.hpp"

namespace tactus {
namespace detail {
namespace {

void write_slots(WorldData& world, Tick tick, Bytes& out) {
  std::size_t count = world.history.slot_count();
  while (count > 0 && world.history.at(count - 1, tick) == nullptr) {
    --count;
  }
  StateWriter writer(out, world.registry);
  writer.write_number(static_cast<std::int64_t>(count));
  for (std::size_t slot = 0; slot < count; ++slot) {
    const StateRecord& version = *world.history.at(slot, tick);
    writer.write_number(version.entity.generation);
    writer.write_number(version.is_alive() ? 1 : 0);
    if (version.is_alive()) {
      version.unpack(world.state);
      writer.write_state(world.state);
    }
  }
}

/// As it was at a tick in the history.
void write_world(WorldData& world, Tick tick, ByteSpan host_data, Bytes& out) {
  SavedSlots& kept = world.saved_slots;
  if (tick < kept.from || tick > kept.through) {
    kept.bytes.clear();
    write_slots(world, tick, kept.bytes);
    kept.from = std::min(tick, world.last_write);
    kept.through = tick >= world.last_write ? never : tick;
  }
  out.clear();
  StateWriter writer(out, world.registry);
  writer.begin(SavedKind::world, tick, host_data);
  out.insert(out.end(), kept.bytes.begin(), kept.bytes.end());
  writer.finish();
}

/// Whether the world would have saved these very bytes at a tick in its history.
bool is_own_past(WorldData& world, ByteSpan bytes, Tick tick, ByteSpan host_data) {
  if (tick < world.oldest || tick > world.now) {
    return false;
  }
  write_world(world, tick, host_data, world.bytes);
  return world.bytes.size() == bytes.size() &&
         std::memcmp(world.bytes.data(), bytes.data(), bytes.size()) == 0;
}

/// Of a whole and valid saved state.
std::uint64_t trailer_of(ByteSpan bytes) {
  return ByteReader(bytes.last(sizeof(std::uint64_t))).read<std::uint64_t>();
}

std::uint64_t hash_state(WorldData& world, const StateRecord& version) {
  world.bytes.clear();
  if (version.is_alive()) {
    version.unpack(world.state);
    StateWriter(world.bytes, world.registry).write_state(world.state);
  }
  return hash_bytes(world.bytes);
}

Result<void> check_world(WorldData& world, ByteSpan bytes) {
  ControllerNames& names = world.registry.controllers;
  const std::size_t known_names = names.size();
  StateReader reader(bytes, world.registry, names);
  reader.begin(SavedKind::world);
  read_slots(reader, world.state, [](std::uint32_t, std::uint32_t, const EntityState*) {});
  if (const Result<void> read = reader.finish(); !read) {
    names.shrink_to(known_names);
    return fail(read.error());
  }
  return {};
}

void replace_world(WorldData& world, ByteSpan bytes) {
  StateReader reader(bytes, world.registry, world.registry.controllers);
  world.start_afresh(reader.begin(SavedKind::world));
  read_slots(reader, world.state,
             [&](std::uint32_t slot, std::uint32_t generation, const EntityState* state) {
               world.put({slot, generation}, state);
             });
  world.schedule.wake_all(world.now, world.history.slot_count());
}

std::string describe_slot(std::uint32_t generation, bool is_alive) {
  return generation == 0 ? "absent" : std::to_string(generation) + (is_alive ? "" : " (destroyed)");
}

/// A generation of zero is a slot that was not saved.
std::optional<Difference> compare_slot(const WorldData& world, Entity saved_entity,
                                       const EntityState* saved, const ControllerNames& names) {
  const StateRecord* version = world.history.at(saved_entity.index, world.now);
  const StateRecord& present = version != nullptr ? *version : StateRecord();
  std::optional<Difference> found;
  if (present.entity.generation != saved_entity.generation ||
      present.is_alive() != (saved != nullptr)) {
    found = Difference{.field = "generation",
                       .saved = describe_slot(saved_entity.generation, saved != nullptr),
                       .present = describe_slot(present.entity.generation, present.is_alive())};
  } else if (saved != nullptr) {
    EntityState state;
    version->unpack(state);
    found = first_difference({*saved, names}, {state, world.registry.controllers}, world.registry);
  }
  if (found) {
    found->entity = {saved_entity.index,
                     std::max(saved_entity.generation, present.entity.generation)};
  }
  return found;
}

}  // namespace

void save_entity(WorldData& world, const StateRecord& version, Bytes& out) {
  version.unpack(world.state);
  out.clear();
  StateWriter writer(out, world.registry);
  writer.begin(SavedKind::entity, world.now);
  writer.write_state(world.state);
  writer.finish();
}

}  // namespace detail

void World::save(std::vector<std::byte>& out, std::span<const std::byte> host_data) {
  detail::write_world(*data_, data_->now, host_data, out);
  data_->dispatcher.note_saved(data_->now, detail::trailer_of(out));
}

Result<void> World::load(std::span<const std::byte> bytes) {
  detail::WorldData& world = *data_;
  return world.check_caller("load", false).and_then([&]() -> Result<void> {
    detail::StateReader header(bytes, world.registry, world.registry.controllers);
    const Tick tick = header.begin(detail::SavedKind::world);
    if (header.ok() && detail::is_own_past(world, bytes, tick, header.host_data())) {
      // That is only a rewind, and the history before it still holds.
      world.restore(tick);
    } else if (const Result<void> checked = detail::check_world(world, bytes); !checked) {
      return checked;
    } else {
      detail::replace_world(world, bytes);
    }
    world.dispatcher.note_loaded(tick, detail::trailer_of(bytes));
    world.expect_calls();
    return {};
  });
}

std::span<const std::byte> World::host_data_of(std::span<const std::byte> saved) const {
  detail::ControllerNames names;
  detail::StateReader reader(saved, data_->registry, names);
  reader.begin(detail::SavedKind::world);
  return reader.ok() ? reader.host_data() : std::span<const std::byte>();
}

Result<void> World::save(Entity entity, std::vector<std::byte>& out) {
  return data_->find(entity).map(
      [&](const detail::StateRecord* version) { save_entity(*data_, *version, out); });
}

Result<void> World::load(Entity entity, std::span<const std::byte> bytes) {
  detail::WorldData& world = *data_;
  const detail::KeepAlive alive(world);
  const Result<const detail::StateRecord*> found =
      world.check_caller("load", false).and_then([&] { return world.find(entity); });
  if (!found) {
    return fail(found.error());
  }
  detail::ControllerNames& names = world.registry.controllers;
  const std::size_t known_names = names.size();
  detail::StateReader reader(bytes, world.registry, names);
  const Tick saved_at = reader.begin(detail::SavedKind::entity);
  reader.read_state(world.state);

  Result<void> loaded = reader.finish().and_then([&]() -> Result<void> {
    if (saved_at > world.now) {
      return fail("the state was saved at tick " + std::to_string(saved_at) +
                  ", and the world has only reached " + std::to_string(world.now));
    }
    const std::uint32_t library = world.state.library;
    detail::Step step{
        {world.registry.library(library), library, entity, saved_at, world.dispatcher.events()},
        world.state};
    return catch_up(step, world.now).map([&] {
      world.close(step);
      world.dispatcher.resume_from(world.now);
      world.expect_calls(entity.index, entity.index + 1);
    });
  });
  if (!loaded) {
    names.shrink_to(known_names);
  }
  return loaded;
}

std::uint64_t World::checksum() {
  detail::WorldData& world = *data_;
  detail::RunningHash& hashes = world.hashes;
  hashes.by_slot.resize(hashes.is_stale.size());
  for (const std::uint32_t slot : hashes.stale) {
    std::uint64_t hash = 0;
    if (const detail::StateRecord* version = world.history.at(slot, world.now)) {
      hash = hash_combine(detail::hash_state(world, *version),
                          std::uint64_t{slot} << 32 | version->entity.generation);
    }
    hashes.sum += hash - std::exchange(hashes.by_slot[slot], hash);
    hashes.is_stale[slot] = false;
  }
  hashes.stale.clear();
  return hash_combine(hashes.sum, static_cast<std::uint64_t>(world.now));
}

Result<std::uint64_t> World::checksum(Entity entity) {
  return data_->find(entity).map(
      [&](const detail::StateRecord* version) { return detail::hash_state(*data_, *version); });
}

Result<std::optional<Difference>> World::compare(std::span<const std::byte> saved) const {
  const detail::WorldData& world = *data_;
  detail::ControllerNames names;
  detail::StateReader reader(saved, world.registry, names);
  std::optional<Difference> found;
  if (const Tick tick = reader.begin(detail::SavedKind::world); tick != world.now) {
    found = Difference{
        .field = "tick", .saved = std::to_string(tick), .present = std::to_string(world.now)};
  }
  detail::EntityState scratch;
  std::uint32_t slot_count = 0;
  read_slots(
      reader, scratch,
      [&](std::uint32_t slot, std::uint32_t generation, const detail::EntityState* state) {
        found = found ? found : detail::compare_slot(world, {slot, generation}, state, names);
        slot_count = slot + 1;
      });
  return reader.finish().map([&] {
    return found ? found : detail::compare_slot(world, {slot_count, 0}, nullptr, names);
  });
}

}  // namespace tactus
