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

void stop_logging(ChangeLog& change_log) {
  if (WorldData* world = std::exchange(change_log.world, nullptr)) {
    world->change_log.reset();
  }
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
  auto source = std::ranges::find(sources_, world.change_log, &Source::change_log);
  if (world.change_log && source == sources_.end()) {
    return fail("the world already has another server");
  }
  // The address or the index may still be held for an entity that has been destroyed.
  untrack(address);
  if (!world.change_log) {
    world.change_log = std::make_shared<ChangeLog>(ChangeLog{&world});
    source = sources_.insert(sources_.end(), {world.change_log});
  } else if (const auto other = source->addresses.find(entity.index);
             other != source->addresses.end()) {
    if (find(other->second)) {
      return fail("the entity is already tracked, as " + describe(other->second));
    }
    untrack(other->second);
  }
  std::erase_if(world.change_log->changes,
                [&](const auto& change) { return change.first == entity.index; });
  source->addresses[entity.index] = address;

  Entry& entry = entries_[address.id];
  ReplicatedEntity& replicated =
      entry.slots[index_of(address.slot)].emplace(world, entity, policy_);
  for (Viewer& viewer : entry.viewers) {
    viewer.views[index_of(address.slot)] =
        &viewer.connection->outbox().show(key_of(address), replicated);
  }
  return {};
}

void ReplicationTable::untrack(Address address) {
  const auto found = entries_.find(address.id);
  const std::size_t slot = index_of(address.slot);
  if (found == entries_.end() || slot >= found->second.slots.size() || !found->second.slots[slot]) {
    return;
  }
  Entry& entry = found->second;
  for (Viewer& viewer : entry.viewers) {
    viewer.connection->outbox().hide(*std::exchange(viewer.views[slot], nullptr), next_tick());
  }
  const ReplicatedEntity& replicated = *entry.slots[slot];
  std::ranges::find(sources_, replicated.change_log(), &Source::change_log)
      ->addresses.erase(replicated.entity().index);
  entry.slots[slot].reset();
  if (!entry.slots[0] && !entry.slots[1]) {
    entries_.erase(found);
  }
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

void ReplicationTable::set_visible(Connection& connection, NetId id, Entry& entry,
                                   bool is_visible) const {
  const auto found = std::ranges::find(entry.viewers, &connection, &Viewer::connection);
  if (is_visible == (found != entry.viewers.end())) {
    return;
  }
  Viewer& viewer = is_visible ? entry.viewers.emplace_back(Viewer{&connection}) : *found;
  for (const Slot slot : {Slot::main, Slot::replacement}) {
    std::optional<ReplicatedEntity>& replicated = entry.slots[index_of(slot)];
    View*& view = viewer.views[index_of(slot)];
    if (replicated && is_visible) {
      view = &connection.outbox().show(key_of({id, slot}), *replicated);
    } else if (replicated) {
      connection.outbox().hide(*view, next_tick());
    }
  }
  if (!is_visible) {
    entry.viewers.erase(found);
  }
}

void ReplicationTable::forget(const Connection& connection) {
  for (auto& [id, entry] : entries_) {
    std::erase_if(entry.viewers, [&](const Viewer& one) { return one.connection == &connection; });
    entry.owner = entry.owner == connection.id() ? std::nullopt : entry.owner;
  }
}

Result<void> ReplicationTable::check_clocks(Tick now) const {
  if (now < next_tick() || now > limits::tick) {
    return fail("cannot update for tick " + std::to_string(now) +
                ": each update must be for a later tick than the last");
  }
  for (const Source& source : sources_) {
    const WorldData* world = source.change_log->world;
    if (world != nullptr && !source.addresses.empty() && world->now != now) {
      return fail("cannot update for tick " + std::to_string(now) + ": a world is at tick " +
                  std::to_string(world->now));
    }
  }
  return {};
}

void ReplicationTable::publish(Tick now) {
  for (Source& source : sources_) {
    while (source.change_log->world == nullptr && !source.addresses.empty()) {
      untrack(source.addresses.begin()->second);
    }
    publish(source, now);
    if (source.addresses.empty()) {
      stop_logging(*source.change_log);
    }
  }
  std::erase_if(sources_, [](const Source& source) { return source.addresses.empty(); });
  published_at_ = now;
}

void ReplicationTable::publish(Source& source, Tick now) {
  ChangeLog& change_log = *source.change_log;
  std::ranges::sort(change_log.written);
  change_log.written.erase(std::unique(change_log.written.begin(), change_log.written.end()),
                           change_log.written.end());
  std::ranges::stable_sort(change_log.changes, {}, &std::pair<std::uint32_t, ChangeRecord>::first);

  std::vector<ChangeRecord> changes;
  auto next = change_log.changes.begin();
  for (const std::uint32_t index : change_log.written) {
    changes.clear();
    for (; next != change_log.changes.end() && next->first <= index; ++next) {
      if (next->first == index) {
        changes.push_back(next->second);
      }
    }
    if (const auto found = source.addresses.find(index); found != source.addresses.end()) {
      publish(found->second, changes, now);
    }
  }
  change_log.written.clear();
  change_log.changes.clear();
}

void ReplicationTable::publish(Address address, std::span<const ChangeRecord> changes, Tick now) {
  Entry& entry = entries_.at(address.id);
  ReplicatedEntity& replicated = *entry.slots[index_of(address.slot)];
  if (!replicated.is_alive()) {
    untrack(address);
    return;
  }
  const SharedUpdate encoded = replicated.encode_update(changes, published_at_, now);
  for (const Viewer& viewer : entry.viewers) {
    viewer.connection->outbox().add(*viewer.views[index_of(address.slot)], encoded);
  }
}

}  // namespace tactus::detail
