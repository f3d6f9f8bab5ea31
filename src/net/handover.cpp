#include "net/handover.hpp"

namespace tactus::detail {
namespace {

constexpr std::array slots{Slot::main, Slot::replacement};

Result<Entity> spawn_saved(World& world, ByteSpan saved) {
  const std::vector<Library>& libraries = world.data().registry.libraries;
  if (libraries.empty()) {
    return fail("the world has been given no library");
  }
  // Loading replaces the library with the saved one.
  return world.spawn(Library(libraries.front())).and_then([&](Entity entity) {
    return world.load(entity, saved).map([&] { return entity; }).or_else([&](const Error& /*why*/) {
      static_cast<void>(world.destroy(entity));
    });
  });
}

}  // namespace

Result<Bytes> export_slots(Roster& roster, NetId id) {
  return roster.find(id).map([&](const Roster::Entry* /*entry*/) {
    ByteWriter out;
    for (const Slot slot : slots) {
      Bytes saved;
      if (const Result<Publication*> found = roster.find({id, slot})) {
        WorldData& world = (*found)->world();
        save_entity(world, world.history.present((*found)->entity().index), saved);
      }
      out.write_list(saved);
    }
    return std::move(out).take();
  });
}

Result<std::vector<std::pair<Address, Entity>>> import_slots(Roster& roster, NetId id, World& world,
                                                             ByteSpan bytes) {
  ByteReader in(bytes);
  const ByteSpan main = in.read_bytes(in.read<std::uint32_t>());
  const ByteSpan replacement = in.read_bytes(in.read<std::uint32_t>());
  Result<void> outcome = in.finish();

  std::vector<std::pair<Address, Entity>> spawned;
  for (const Slot slot : slots) {
    const ByteSpan saved = slot == Slot::main ? main : replacement;
    if (outcome && roster.find({id, slot})) {
      outcome = fail("id " + std::to_string(id) + " is already tracked");
    } else if (outcome && !saved.empty()) {
      outcome = spawn_saved(world, saved).map([&](Entity entity) {
        spawned.emplace_back(Address(id, slot), entity);
      });
    }
  }
  for (const auto& [address, entity] : spawned) {
    outcome = outcome ? roster.track(address, world.data(), entity) : outcome;
  }
  if (outcome) {
    return spawned;
  }
  for (const auto& [address, entity] : spawned) {
    static_cast<void>(world.destroy(entity));
  }
  return fail("the entity cannot be imported", outcome.error());
}

}  // namespace tactus::detail
