#include "net/server/replication_table.hpp"

namespace tactus::detail {
namespace {

std::string describe(Address address) {
  const char* slot = address.slot == Slot::replacement ? "the replacement of id " : "id ";
  return slot + std::to_string(address.id);
}

std::size_t index_of(Slot slot) {
  return static_cast<std::size_t>(slot);
}

void stop_logging(const ChangeLog& change_log) {
  if (change_log.world != nullptr) {
    change_log.world->set_change_log(nullptr);
  }
}

void show(ReplicatedEntity& entity, const ReplicationTable::Entry& entry,
          const ReplicationTable::Viewer& viewer) {
  viewer.connection->outbox().show(entity, viewer.priority.value_or(entry.priority),
                                   entry.owner == viewer.connection->id());
}

}  // namespace

void ReplicationTable::release_worlds() {
  for (const Source& source : sources_) {
    stop_logging(*source.change_log);
  }
}

Result<void> ReplicationTable::track(Address address, WorldData& world, Entity entity) {
  if (const Result<const StateRecord*> found = world.find(entity); !found) {
    return fail(found.error());
  }
  if (address.slot > Slot::replacement || find(address)) {
    return fail(describe(address) + " is already tracked");
  }
  if (world.change_log &&
      std::ranges::count(sources_, world.change_log, &Source::change_log) == 0) {
    return fail("the world already has another server");
  }
  if (!world.change_log) {
    world.set_change_log(std::make_shared<ChangeLog>(world));
    world.change_log->number = worlds_met_++;
    sources_.push_back({world.change_log});
  }
  // The address or the index may still be held for an entity that has been destroyed.
  const std::vector<ReplicatedEntity*>& tracked = source_of(world.change_log).entities;
  if (const ReplicatedEntity* other =
          entity.index < tracked.size() ? tracked[entity.index] : nullptr) {
    if (other->is_alive()) {
      return fail("the entity is already tracked, as " + describe(other->address()));
    }
    untrack(other->address());
  }
  untrack(address);
  open(entries_[address.id], address, world, entity);
  return {};
}

void ReplicationTable::untrack(Address address) {
  const auto found = entries_.find(address.id);
  const std::size_t slot = index_of(address.slot);
  if (found == entries_.end() || slot >= found->second.slots.size() || !found->second.slots[slot]) {
    return;
  }
  Entry& entry = found->second;
  close(entry, address.slot);
  if (!entry.slots[0] && !entry.slots[1]) {
    entries_.erase(found);
  }
}

void ReplicationTable::open(Entry& entry, Address address, WorldData& world, Entity entity) {
  const Library& library =
      world.registry.libraries[library_of(world.history.present(entity.index).packed())];
  ReplicatedEntity& replicated = entry.slots[index_of(address.slot)].emplace(
      address, world, entity, options_, simulator_for(library));
  Source& source = source_of(world.change_log);
  source.entities.resize(std::max<std::size_t>(source.entities.size(), entity.index + 1));
  source.entities[entity.index] = &replicated;
  ++source.count;
  for (const Viewer& viewer : entry.viewers) {
    show(replicated, entry, viewer);
  }
}

void ReplicationTable::close(Entry& entry, Slot slot) {
  ReplicatedEntity& replicated = *entry.slots[index_of(slot)];
  for (const Viewer& viewer : entry.viewers) {
    viewer.connection->outbox().hide(replicated, next_tick());
  }
  Source& source = source_of(replicated.change_log());
  source.entities[replicated.entity().index] = nullptr;
  --source.count;
  entry.slots[index_of(slot)].reset();
}

ReplicationTable::Source& ReplicationTable::source_of(
    const std::shared_ptr<ChangeLog>& change_log) {
  return *std::ranges::find(sources_, change_log, &Source::change_log);
}

std::shared_ptr<const ShadowSimulator> ReplicationTable::simulator_for(const Library& library) {
  std::erase_if(simulators_, [](const auto& known) { return known.expired(); });
  for (const std::weak_ptr<const ShadowSimulator>& known : simulators_) {
    if (&known.lock()->library() == &library.data()) {
      return known.lock();
    }
  }
  auto made = std::make_shared<const ShadowSimulator>(library, options_.policy);
  simulators_.emplace_back(made);
  return made;
}

Result<ReplicationTable::Entry*> ReplicationTable::find(NetId id) {
  const auto found = entries_.find(id);
  if (found == entries_.end()) {
    return fail(describe(id) + " is not tracked");
  }
  return &found->second;
}

Result<ReplicatedEntity*> ReplicationTable::find(Address address) {
  const auto found = entries_.find(address.id);
  if (found != entries_.end() && address.slot <= Slot::replacement) {
    std::optional<ReplicatedEntity>& slot = found->second.slots[index_of(address.slot)];
    if (slot && slot->is_alive()) {
      return &*slot;
    }
  }
  return fail(describe(address) + " is not tracked");
}

std::optional<Address> ReplicationTable::address_of(const WorldData& world, Entity entity) {
  const std::vector<ReplicatedEntity*>& tracked = source_of(world.change_log).entities;
  const ReplicatedEntity* found = entity.index < tracked.size() ? tracked[entity.index] : nullptr;
  return found != nullptr && found->entity() == entity ? std::optional(found->address())
                                                       : std::nullopt;
}

void ReplicationTable::set_visible(Connection& connection, Entry& entry, bool is_visible) const {
  const auto found = std::ranges::find(entry.viewers, &connection, &Viewer::connection);
  if (is_visible == (found != entry.viewers.end())) {
    return;
  }
  if (is_visible) {
    entry.viewers.push_back({&connection});
  } else {
    entry.viewers.erase(found);
  }
  for (std::optional<ReplicatedEntity>& replicated : entry.slots) {
    if (replicated && is_visible) {
      show(*replicated, entry, entry.viewers.back());
    } else if (replicated) {
      connection.outbox().hide(*replicated, next_tick());
    }
  }
}

void ReplicationTable::update_rank(Entry& entry, const Viewer& viewer) {
  for (const std::optional<ReplicatedEntity>& replicated : entry.slots) {
    if (replicated) {
      viewer.connection->outbox().set_rank(*replicated, viewer.priority.value_or(entry.priority),
                                           entry.owner == viewer.connection->id());
    }
  }
}

void ReplicationTable::forget(Connection& connection) {
  const auto is_its_view = [&](const auto& viewer) {
    return viewer.outbox == &connection.outbox();
  };
  for (auto& [id, entry] : entries_) {
    std::erase_if(entry.viewers, [&](const Viewer& one) { return one.connection == &connection; });
    entry.owner = entry.owner == connection.id() ? std::nullopt : entry.owner;
    for (std::optional<ReplicatedEntity>& replicated : entry.slots) {
      if (replicated) {
        std::erase_if(replicated->viewers, is_its_view);
      }
    }
  }
}

Result<void> ReplicationTable::check_clocks(Tick now) const {
  if (now < next_tick() || now > limits::tick) {
    return fail("cannot update for tick " + std::to_string(now) +
                ": each update must be for a later tick than the last");
  }
  for (const Source& source : sources_) {
    const WorldData* world = source.change_log->world;
    if (world != nullptr && source.count != 0 && world->now != now) {
      return fail("cannot update for tick " + std::to_string(now) + ": a world is at tick " +
                  std::to_string(world->now));
    }
  }
  return {};
}

void ReplicationTable::publish(Tick now) {
  for (Source& source : sources_) {
    publish(source, now);
    if (source.count == 0) {
      stop_logging(*source.change_log);
    }
  }
  std::erase_if(sources_, [](const Source& source) { return source.count == 0; });
  published_at_ = now;
}

void ReplicationTable::publish(Source& source, Tick now) {
  ChangeLog& change_log = *source.change_log;
  const bool is_frozen = change_log.shift() == now - published_at_;
  const PublishedTicks ticks{published_at_, now, is_frozen, change_log.shift() && !is_frozen};
  if (std::exchange(source.was_frozen, is_frozen) || change_log.world == nullptr) {
    for (std::uint32_t index = 0; index < source.entities.size(); ++index) {
      change_log.touch(index);
    }
  }
  for (const std::uint32_t index : change_log.touched()) {
    if (index < source.entities.size() && source.entities[index] != nullptr) {
      publish(source, index, ticks);
    }
  }
  change_log.clear();
  if (change_log.world != nullptr) {
    change_log.world->history.mark_sent(now);
  }
}

void ReplicationTable::publish(Source& source, std::uint32_t index, const PublishedTicks& ticks) {
  const ReplicatedEntity& replicated = *source.entities[index];
  const Address address = replicated.address();
  if (!replicated.is_alive()) {
    untrack(address);
    return;
  }
  if (replicated.has_new_library()) {
    WorldData& world = replicated.world();
    const Entity entity = replicated.entity();
    Entry& entry = entries_.at(address.id);
    close(entry, address.slot);
    open(entry, address, world, entity);
  }
  source.entities[index]->publish(ticks);
}

void ReplicationTable::add_to_digests(std::size_t bucket) {
  for (const Source& source : sources_) {
    for (ReplicatedEntity* entity : source.entities) {
      if (entity == nullptr || entity->viewers.empty() ||
          bucket_of(key_of(entity->address())) != bucket) {
        continue;
      }
      const std::uint32_t part = digest_of(key_of(entity->address()), entity->published_hash());
      for (const ReplicatedEntity::Viewer& viewer : entity->viewers) {
        viewer.outbox->add_to_digest(part);
      }
    }
  }
}

}  // namespace tactus::detail
