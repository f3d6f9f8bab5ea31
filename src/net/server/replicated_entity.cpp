#include "net/server/replicated_entity.hpp"

#include "net/wire/state_codec.hpp"

namespace tactus::detail {
namespace {

const Library& library_of_entity(const WorldData& world, Entity entity) {
  return world.registry.libraries[library_of(world.history.present(entity.index).packed())];
}

}  // namespace

ReplicatedEntity::ReplicatedEntity(WorldData& world, Entity entity, const NetPolicy& policy)
    : change_log_(world.change_log),
      world_(world),
      entity_(entity),
      policy_(policy),
      simulator_(library_of_entity(world, entity), policy),
      updated_at_(world.now) {
  start_again(world.now);
}

SharedUpdate ReplicatedEntity::encode_update(std::span<const ChangeRecord> changes, Tick since,
                                             Tick now) {
  auto encoded = std::make_shared<EncodedUpdate>(EncodedUpdate{now});
  if (&library_of_entity(world_, entity_).data() != &simulator_.library()) {
    simulator_ = ShadowSimulator(library_of_entity(world_, entity_), policy_);
    encoded->kind = UpdateKind::snapshot;
  } else {
    hash_ = present_hash();
    encoded->kind =
        follow(changes, since, now, encoded->bits) ? UpdateKind::changes : UpdateKind::snapshot;
  }
  if (encoded->kind == UpdateKind::snapshot) {
    start_again(now);
  } else if (encoded->bits.bit_count() == 0) {
    return nullptr;
  }
  updated_at_ = now;
  return encoded;
}

bool ReplicatedEntity::follow(std::span<const ChangeRecord> changes, Tick since, Tick now,
                              BitWriter& out) {
  std::vector<ChangeRecord> sent;
  std::vector<WireChange> coded;
  for (const ChangeRecord& change : changes) {
    if (is_sent(change)) {
      sent.push_back(change);
      coded.push_back(to_wire(change, shadow_.state));
    }
  }
  // Clients cannot go back before the last update, as a server that rewinds may.
  const bool is_in_order = std::ranges::is_sorted(sent, {}, &ChangeRecord::tick) &&
                           (sent.empty() || sent.front().tick >= since);
  if (sent.size() > max_changes || !is_in_order) {
    return false;
  }
  if (!sent.empty()) {
    write_changes(out, coded, simulator_.library(), names(), now);
  }
  std::vector<EventRecord> ignored;
  return simulator_.apply_changes(shadow_, sent, {ignored}) &&
         simulator_.advance(shadow_, now, {ignored}) &&
         hash_of(shadow_.state, simulator_.library(), names()) == hash_;
}

void ReplicatedEntity::start_again(Tick now) {
  project(shadow_.state);
  shadow_.tick = now;
  hash_ = hash_of(shadow_.state, simulator_.library(), names());
}

SharedUpdate ReplicatedEntity::snapshot(Tick now) {
  if (SharedUpdate last = last_snapshot_.lock(); last && last->tick == now) {
    return last;
  }
  const auto made = std::make_shared<EncodedUpdate>(EncodedUpdate{now, UpdateKind::snapshot});
  made->bits.bits(simulator_.library().simulation_hash, library_hash_bits);
  write_snapshot(made->bits, shadow_.state, simulator_.library(), names(), now);
  last_snapshot_ = made;
  return made->bits.bit_count() <= max_record_bits ? made : nullptr;
}

std::uint64_t ReplicatedEntity::present_hash() const {
  project(world_.state);
  return hash_of(world_.state, simulator_.library(), names());
}

void ReplicatedEntity::project(EntityState& out) const {
  world_.history.present(entity_.index).unpack(out);
  out.deferred.clear();
  std::erase_if(out.parameters,
                [&](const ParameterValue& set) { return !simulator_.is_sent(set.parameter); });
  const auto is_local = [&](const Controller& controller) { return !is_servers(controller.name); };
  const Controller* end = std::remove_if(out.controllers.begin(), out.controllers.end(), is_local);
  out.controllers.resize(static_cast<std::size_t>(end - out.controllers.begin()));
}

bool ReplicatedEntity::is_sent(const ChangeRecord& change) const {
  if (const auto* set = std::get_if<ParameterValue>(std::get_if<ResolvedCommand>(&change.what))) {
    return simulator_.is_sent(set->parameter);
  }
  const auto* taken = std::get_if<TakenTransition>(&change.what);
  return (taken == nullptr || simulator_.is_forced(taken->machine)) &&
         (change.controller == none || is_servers(change.controller));
}

bool ReplicatedEntity::is_servers(std::uint32_t controller) const {
  return policy_.authority_of(names()[controller]) != Authority::client;
}

}  // namespace tactus::detail
