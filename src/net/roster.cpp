#include "net/roster.hpp"

namespace tactus::detail {
namespace {

std::string describe(Address address) {
  const char* slot = address.slot == Slot::replacement ? "the replacement of id " : "id ";
  return slot + std::to_string(address.id);
}

std::size_t index_of(Slot slot) {
  return static_cast<std::size_t>(slot);
}

void stop_tracing(Trace& trace) {
  if (WorldData* world = std::exchange(trace.world, nullptr)) {
    world->trace.reset();
  }
}

}  // namespace

void Roster::release_worlds() {
  for (const Source& source : sources_) {
    stop_tracing(*source.trace);
  }
}

Result<void> Roster::track(Address address, WorldData& world, Entity entity) {
  if (const Result<const Version*> found = world.find(entity); !found) {
    return fail(found.error());
  }
  if (address.slot > Slot::replacement || find(address)) {
    return fail(describe(address) + " is already tracked");
  }
  auto source = std::ranges::find(sources_, world.trace, &Source::trace);
  if (world.trace && source == sources_.end()) {
    return fail("the world already has another server");
  }
  // The address or the index may still be held for an entity that has been destroyed.
  untrack(address);
  if (!world.trace) {
    world.trace = std::make_shared<Trace>(Trace{&world});
    source = sources_.insert(sources_.end(), {world.trace});
  } else if (const auto other = source->addresses.find(entity.index);
             other != source->addresses.end()) {
    if (find(other->second)) {
      return fail("the entity is already tracked, as " + describe(other->second));
    }
    untrack(other->second);
  }
  std::erase_if(world.trace->deeds, [&](const auto& deed) { return deed.first == entity.index; });
  source->addresses[entity.index] = address;

  Entry& entry = entries_[address.id];
  Publication& publication = entry.slots[index_of(address.slot)].emplace(world, entity, policy_);
  for (Viewer& viewer : entry.viewers) {
    viewer.views[index_of(address.slot)] =
        &viewer.connection->outbox().show(key_of(address), publication);
  }
  return {};
}

void Roster::untrack(Address address) {
  const auto found = entries_.find(address.id);
  const std::size_t slot = index_of(address.slot);
  if (found == entries_.end() || slot >= found->second.slots.size() || !found->second.slots[slot]) {
    return;
  }
  Entry& entry = found->second;
  for (Viewer& viewer : entry.viewers) {
    viewer.connection->outbox().hide(*std::exchange(viewer.views[slot], nullptr), next_tick());
  }
  const Publication& publication = *entry.slots[slot];
  std::ranges::find(sources_, publication.trace(), &Source::trace)
      ->addresses.erase(publication.entity().index);
  entry.slots[slot].reset();
  if (!entry.slots[0] && !entry.slots[1]) {
    entries_.erase(found);
  }
}

Result<Roster::Entry*> Roster::find(NetId id) {
  const auto found = entries_.find(id);
  if (found == entries_.end()) {
    return fail(describe(id) + " is not tracked");
  }
  return &found->second;
}

Result<Publication*> Roster::find(Address address) {
  const auto found = entries_.find(address.id);
  if (found != entries_.end() && address.slot <= Slot::replacement) {
    std::optional<Publication>& slot = found->second.slots[index_of(address.slot)];
    if (slot && slot->is_alive()) {
      return &*slot;
    }
  }
  return fail(describe(address) + " is not tracked");
}

void Roster::set_visible(Connection& connection, NetId id, Entry& entry, bool is_visible) const {
  const auto found = std::ranges::find(entry.viewers, &connection, &Viewer::connection);
  if (is_visible == (found != entry.viewers.end())) {
    return;
  }
  Viewer& viewer = is_visible ? entry.viewers.emplace_back(Viewer{&connection}) : *found;
  for (const Slot slot : {Slot::main, Slot::replacement}) {
    std::optional<Publication>& publication = entry.slots[index_of(slot)];
    View*& view = viewer.views[index_of(slot)];
    if (publication && is_visible) {
      view = &connection.outbox().show(key_of({id, slot}), *publication);
    } else if (publication) {
      connection.outbox().hide(*view, next_tick());
    }
  }
  if (!is_visible) {
    entry.viewers.erase(found);
  }
}

void Roster::forget(const Connection& connection) {
  for (auto& [id, entry] : entries_) {
    std::erase_if(entry.viewers, [&](const Viewer& one) { return one.connection == &connection; });
    entry.owner = entry.owner == connection.id() ? std::nullopt : entry.owner;
  }
}

Result<void> Roster::check_clocks(Tick now) const {
  if (now < next_tick() || now > limits::tick) {
    return fail("cannot update for tick " + std::to_string(now) +
                ": each update must be for a later tick than the last");
  }
  for (const Source& source : sources_) {
    const WorldData* world = source.trace->world;
    if (world != nullptr && !source.addresses.empty() && world->now != now) {
      return fail("cannot update for tick " + std::to_string(now) + ": a world is at tick " +
                  std::to_string(world->now));
    }
  }
  return {};
}

void Roster::publish(Tick now) {
  for (Source& source : sources_) {
    while (source.trace->world == nullptr && !source.addresses.empty()) {
      untrack(source.addresses.begin()->second);
    }
    publish(source, now);
    if (source.addresses.empty()) {
      stop_tracing(*source.trace);
    }
  }
  std::erase_if(sources_, [](const Source& source) { return source.addresses.empty(); });
  published_at_ = now;
}

void Roster::publish(Source& source, Tick now) {
  Trace& trace = *source.trace;
  std::ranges::sort(trace.written);
  trace.written.erase(std::unique(trace.written.begin(), trace.written.end()), trace.written.end());
  std::ranges::stable_sort(trace.deeds, {}, &std::pair<std::uint32_t, Deed>::first);

  std::vector<Deed> deeds;
  auto next = trace.deeds.begin();
  for (const std::uint32_t index : trace.written) {
    deeds.clear();
    for (; next != trace.deeds.end() && next->first <= index; ++next) {
      if (next->first == index) {
        deeds.push_back(next->second);
      }
    }
    if (const auto found = source.addresses.find(index); found != source.addresses.end()) {
      revise(found->second, deeds, now);
    }
  }
  trace.written.clear();
  trace.deeds.clear();
}

void Roster::revise(Address address, std::span<const Deed> deeds, Tick now) {
  Entry& entry = entries_.at(address.id);
  Publication& publication = *entry.slots[index_of(address.slot)];
  if (!publication.is_alive()) {
    untrack(address);
    return;
  }
  const SharedRevision revision = publication.revise(deeds, published_at_, now);
  for (const Viewer& viewer : entry.viewers) {
    viewer.connection->outbox().add(*viewer.views[index_of(address.slot)], revision);
  }
}

}  // namespace tactus::detail
