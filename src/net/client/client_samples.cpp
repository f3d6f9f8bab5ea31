// What a client shows of its entities.

#include "net/client/client_data.hpp"
#include "playback/placement/placement_inputs.hpp"
#include "playback/sample/sample_data.hpp"

namespace tactus {
namespace detail {
namespace {

void fill_shown(Sample& out, Address address, const Replica& replica, const ClientData& client,
                Fixed ahead) {
  fill(out, replica.shown(), client, replica.exact().is_frozen ? 0 : ahead);
  if (ahead != 0) {
    client.replicas.read_next_inputs(key_of(address), out.data().next);
  }
}

std::optional<Address> parent_in_range(const Replica& replica, const ClientData& client) {
  const Entity parent =
      PlacementInputs(replica.simulator().library(), replica.shown().parameters).parent();
  const std::optional<Key> key =
      client.replicas.key_for({replica.on_server().world, parent.index, parent.generation});
  return key ? std::optional(address_of(*key)) : std::nullopt;
}

}  // namespace

void fill(Sample& out, const EntityState& state, const ClientData& client, Fixed ahead) {
  out.data().state = state;
  out.data().derive(client.names.registry, floor(client.time) + ahead);
}

ClientView ClientSource::present() const {
  return client != nullptr ? ClientView{floor(client->time), client->replicas.confirmed()}
                           : ClientView();
}

void ClientSource::list(const ClientView& /*view*/, std::vector<Entity>& out) {
  for (const Key key : client != nullptr ? client->replicas.keys() : std::vector<Key>()) {
    out.push_back(entity_for(address_of(key)));
  }
}

bool ClientSource::sample(Entity entity, const ClientView& view, Sample& out) {
  const Address address = address_for(entity);
  const bool is_known = client != nullptr && entity_for(address) == entity;
  const Replica* replica = is_known ? client->replicas.find(key_of(address)) : nullptr;
  if (replica == nullptr) {
    return false;
  }
  fill_shown(out, address, *replica, *client, view.time - floor(view.time));
  if (out.parent()) {
    const std::optional<Address> parent = parent_in_range(*replica, *client);
    out.data().given_parent = parent ? entity_for(*parent) : Entity();
  }
  return true;
}

}  // namespace detail

Result<void> Client::sample(Address address, Sample& out, Fixed ahead) const {
  if (ahead < 0 || ahead >= 1) {
    return fail("a sample must be from 0 to less than 1 tick ahead");
  }
  return data_->find(address).map([&](const detail::Replica* replica) {
    detail::fill_shown(out, address, *replica, *data_, ahead);
  });
}

Result<void> Client::sample_exact(Address address, Sample& out) const {
  return data_->find(address).map([&](const detail::Replica* replica) {
    detail::fill(out, replica->exact().state, *data_, 0);
  });
}

ClientView Client::view(Fixed ahead) const {
  return {now() + ahead, data_->replicas.confirmed()};
}

std::optional<Address> Client::parent_of(Address address) const {
  const Result<detail::Replica*> replica = data_->find(address);
  return replica ? detail::parent_in_range(**replica, *data_) : std::nullopt;
}

std::shared_ptr<EntitySource> Client::entity_source() {
  if (!data_->source) {
    data_->source = std::make_shared<detail::ClientSource>(*data_);
  }
  return data_->source;
}

}  // namespace tactus
