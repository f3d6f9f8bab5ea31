#include "net/publication.hpp"

#include "net/state_codec.hpp"

namespace tactus::detail {
namespace {

const Library& library_of_entity(const WorldData& world, Entity entity) {
  return world.registry.libraries[library_of(world.history.present(entity.index).packed())];
}

}  // namespace

Publication::Publication(WorldData& world, Entity entity, const NetPolicy& policy)
    : trace_(world.trace),
      world_(world),
      entity_(entity),
      policy_(policy),
      replay_(library_of_entity(world, entity), policy),
      revised_at_(world.now) {
  start_again(world.now);
}

SharedRevision Publication::revise(std::span<const Deed> deeds, Tick since, Tick now) {
  auto revision = std::make_shared<Revision>(Revision{now});
  if (&library_of_entity(world_, entity_).data() != &replay_.library()) {
    replay_ = Replay(library_of_entity(world_, entity_), policy_);
    revision->kind = UpdateKind::snapshot;
  } else {
    hash_ = present_hash();
    revision->kind =
        follow(deeds, since, now, revision->bits) ? UpdateKind::deeds : UpdateKind::snapshot;
  }
  if (revision->kind == UpdateKind::snapshot) {
    start_again(now);
  } else if (revision->bits.bit_count() == 0) {
    return nullptr;
  }
  revised_at_ = now;
  return revision;
}

bool Publication::follow(std::span<const Deed> deeds, Tick since, Tick now, BitWriter& out) {
  std::vector<Deed> sent;
  std::vector<WireDeed> coded;
  for (const Deed& deed : deeds) {
    if (is_sent(deed)) {
      sent.push_back(deed);
      coded.push_back(to_wire(deed, shadow_.state));
    }
  }
  // Clients cannot go back before the last update, as a server that rewinds may.
  const bool is_in_order =
      std::ranges::is_sorted(sent, {}, &Deed::tick) && (sent.empty() || sent.front().tick >= since);
  if (sent.size() > max_deeds || !is_in_order) {
    return false;
  }
  if (!sent.empty()) {
    write_deeds(out, coded, replay_.library(), names(), now);
  }
  std::vector<Firing> unheard;
  return replay_.perform(shadow_, sent, {unheard}) && replay_.advance(shadow_, now, {unheard}) &&
         hash_of(shadow_.state, replay_.library(), names()) == hash_;
}

void Publication::start_again(Tick now) {
  project(shadow_.state);
  shadow_.tick = now;
  hash_ = hash_of(shadow_.state, replay_.library(), names());
}

SharedRevision Publication::snapshot(Tick now) {
  if (SharedRevision last = last_snapshot_.lock(); last && last->tick == now) {
    return last;
  }
  const auto made = std::make_shared<Revision>(Revision{now, UpdateKind::snapshot});
  made->bits.bits(replay_.library().simulation_hash, library_hash_bits);
  write_snapshot(made->bits, shadow_.state, replay_.library(), names(), now);
  last_snapshot_ = made;
  return made->bits.bit_count() <= max_record_bits ? made : nullptr;
}

std::uint64_t Publication::present_hash() const {
  project(world_.state);
  return hash_of(world_.state, replay_.library(), names());
}

void Publication::project(EntityState& out) const {
  world_.history.present(entity_.index).unpack(out);
  out.deferred.clear();
  std::erase_if(out.parameters,
                [&](const ParameterValue& set) { return !replay_.is_sent(set.parameter); });
  const auto is_local = [&](const Controller& controller) { return !is_servers(controller.name); };
  const Controller* end = std::remove_if(out.controllers.begin(), out.controllers.end(), is_local);
  out.controllers.resize(static_cast<std::size_t>(end - out.controllers.begin()));
}

bool Publication::is_sent(const Deed& deed) const {
  if (const auto* set = std::get_if<ParameterValue>(std::get_if<Action>(&deed.what))) {
    return replay_.is_sent(set->parameter);
  }
  const auto* taken = std::get_if<TakenTransition>(&deed.what);
  return (taken == nullptr || replay_.is_told(taken->machine)) &&
         (deed.controller == none || is_servers(deed.controller));
}

bool Publication::is_servers(std::uint32_t controller) const {
  return policy_.authority_of(names()[controller]) != Authority::client;
}

}  // namespace tactus::detail
