#include "net/server/handover.hpp"

#include "playback/placement/world_placement.hpp"

namespace tactus::detail {
namespace {

constexpr std::array both_slots{Slot::main, Slot::replacement};

/// Where entities are imported to. Spawning, loading and destroying may each call the World's
/// handler, which may move or destroy the World or the Server.
class Destination {
 public:
  Destination(World& world, const Lifetime& server) : owner_(track_owner(world)), server_(server) {}

  [[nodiscard]] Result<World*> world() const {
    if (*owner_ == nullptr || server_.is_abandoned) {
      return fail("a handler has destroyed the world or the server");
    }
    return *owner_;
  }

  [[nodiscard]] Result<Entity> spawn_saved(ByteSpan saved) const {
    return world().and_then(spawn_any).and_then([&](Entity entity) {
      return world()
          .and_then([&](World* found) { return found->load(entity, saved); })
          .map([&] { return entity; })
          .or_else([&](const Error& /*why*/) { take_back(entity); });
    });
  }

  void take_back(Entity entity) const {
    if (*owner_ != nullptr) {
      // It fails only if a handler has already destroyed the entity.
      static_cast<void>((*owner_)->destroy(entity));
    }
  }

 private:
  /// Loading replaces the library with the saved one.
  static Result<Entity> spawn_any(World* world) {
    const std::vector<Library>& libraries = world->data().registry.libraries;
    if (libraries.empty()) {
      return fail("the world has been given no library");
    }
    return world->spawn(Library(libraries.front()));
  }

  std::shared_ptr<World* const> owner_;
  const Lifetime& server_;
};

/// For each slot, its parent's key plus 1, or 0 if it has no tracked parent.
using ParentKeys = std::array<std::uint64_t, both_slots.size()>;

std::uint64_t parent_key_of(ReplicationTable& table, const ReplicatedEntity& replicated) {
  const WorldData& world = replicated.world();
  const Entity parent = parent_of(world, world.history.present(replicated.entity().index));
  const std::optional<Address> address = table.address_of(world, parent);
  return address ? key_of(*address) + 1 : 0;
}

/// The old parent's handle means nothing here. One that is not here counts as destroyed.
Result<void> attach_again(ReplicationTable& table, WorldData& world, Entity entity,
                          std::uint64_t parent_key) {
  if (parent_of(world, world.history.present(entity.index)) == Entity()) {
    return {};
  }
  const ReplicatedEntity* parent =
      parent_key != 0 ? table.find(address_of(parent_key - 1)).value_or(nullptr) : nullptr;
  const bool is_here = parent != nullptr && &parent->world() == &world;
  return replace_parent(world, entity, is_here ? parent->entity() : Entity{none, 1});
}

}  // namespace

Result<Bytes> export_slots(ReplicationTable& table, NetId id) {
  return table.find(id).map([&](const ReplicationTable::Entry* /*entry*/) {
    ByteWriter out;
    ParentKeys parents{};
    for (const Slot slot : both_slots) {
      Bytes saved;
      if (const Result<ReplicatedEntity*> found = table.find({id, slot})) {
        WorldData& world = (*found)->world();
        save_entity(world, world.history.present((*found)->entity().index), saved);
        parents[static_cast<std::size_t>(slot)] = parent_key_of(table, **found);
      }
      out.write_list(saved);
    }
    if (parents != ParentKeys()) {
      out.write(parents);
    }
    return std::move(out).take();
  });
}

Result<std::vector<std::pair<Address, Entity>>> import_slots(ReplicationTable& table,
                                                             const Lifetime& server, NetId id,
                                                             World& world, ByteSpan bytes) {
  const Destination destination(world, server);
  ByteReader in(bytes);
  const ByteSpan main = in.read_bytes(in.read<std::uint32_t>());
  const ByteSpan replacement = in.read_bytes(in.read<std::uint32_t>());
  const ParentKeys parents = !in.remaining().empty() ? in.read<ParentKeys>() : ParentKeys();
  Result<void> outcome = in.finish();

  std::vector<std::pair<Address, Entity>> spawned;
  for (const Slot slot : both_slots) {
    const ByteSpan saved = slot == Slot::main ? main : replacement;
    if (outcome && table.find({id, slot})) {
      outcome = fail("id " + std::to_string(id) + " is already tracked");
    } else if (outcome && !saved.empty()) {
      outcome = destination.spawn_saved(saved).map(
          [&](Entity entity) { spawned.emplace_back(Address(id, slot), entity); });
    }
  }
  for (const auto& [address, entity] : spawned) {
    const Result<World*> found = outcome.and_then([&] { return destination.world(); });
    outcome = found ? table.track(address, (*found)->data(), entity) : fail(found.error());
  }
  for (const auto& [address, entity] : spawned) {
    const Result<World*> found = outcome.and_then([&] { return destination.world(); });
    outcome = found ? attach_again(table, (*found)->data(), entity,
                                   parents[static_cast<std::size_t>(address.slot)])
                    : fail(found.error());
  }
  if (outcome) {
    return spawned;
  }
  for (const auto& [address, entity] : spawned) {
    destination.take_back(entity);
  }
  return fail("the entity cannot be imported", outcome.error());
}

}  // namespace tactus::detail
