#include "crowd/link.hpp"

#include <set>

#include "crowd/crowd_state.hpp"
#include "errors.hpp"
#include "net/role.hpp"
#include "project_settings.hpp"
#include "tactus/net/server.hpp"

namespace tactus::godot {
namespace {

class ServerLink : public CrowdLink {
 public:
  ServerLink(CrowdState& state, const gd::Node& node)
      : multiplayer_(node.get_multiplayer()),
        world_(state.world),
        server_(or_refuse(Server::create({.tick_rate = tick_rate(),
                                          .libraries = {state.compiled->library()},
                                          .packet_bytes = packet_bytes_for(node)}))),
        untracked_(world_.entities()) {}

  void add(Entity entity) override { untracked_.push_back(entity); }

  void receive(std::int64_t peer, std::span<const std::byte> packet) override {
    const auto id = static_cast<ClientId>(peer);
    if (clients_.insert(id).second) {
      or_refuse(server_.connect(id));
      new_clients_.insert(id);
      stop_throttling(multiplayer_, peer);
    }
    server_.receive(id, packet);
  }

  void exchange(std::span<const std::int64_t> peers, const Sender& send) override {
    std::erase_if(clients_, [&](ClientId id) {
      const bool has_left =
          std::ranges::count(peers, id) == 0 || server_.status(id) == LinkStatus::timed_out;
      if (has_left) {
        server_.disconnect(id);
        new_clients_.erase(id);
      }
      return has_left;
    });
    for (const Entity entity : std::exchange(untracked_, {})) {
      if (world_.contains(entity)) {
        server_.untrack(entity.index);
        or_refuse(server_.track(entity.index, world_, entity));
        show(entity, clients_);
      }
    }
    if (const std::set<ClientId> new_clients = std::exchange(new_clients_, {});
        !new_clients.empty()) {
      for (const Entity entity : world_.entities()) {
        show(entity, new_clients);
      }
    }
    or_refuse(server_.update(world_.now(), send));
  }

  [[nodiscard]] const Client* client() const override { return nullptr; }

  [[nodiscard]] Result<std::uint64_t> checksum(Entity entity) const override {
    return server_.checksum(entity.index);
  }

 private:
  void show(Entity entity, const std::set<ClientId>& viewers) {
    for (const ClientId id : viewers) {
      or_refuse(server_.set_visible(id, entity.index, true));
    }
  }

  gd::MultiplayerAPI multiplayer_;
  World& world_;
  Server server_;
  std::vector<Entity> untracked_;
  std::set<ClientId> clients_;
  std::set<ClientId> new_clients_;
};

class ClientLink : public CrowdLink {
 public:
  explicit ClientLink(CrowdState& state) : state_(state), client_(make_client()) {}

  void add(Entity /*entity*/) override {}

  void receive(std::int64_t peer, std::span<const std::byte> packet) override {
    if (peer == server_peer) {
      client_.receive(packet);
    }
  }

  void exchange(std::span<const std::int64_t> /*peers*/, const Sender& send) override {
    if (client_.status() == LinkStatus::refused) {
      return;
    }
    const std::vector<Entity> entities = state_.world.entities();
    members_.assign(entities.empty() ? 0 : entities.back().index + 1, {});
    for (const Entity entity : entities) {
      members_[entity.index] = entity;
    }
    const Result<void> updated = client_.update(
        ++ticks_, [&](auto packet) { send(server_peer, packet); }, shown_time);
    if (client_.status() == LinkStatus::timed_out) {
      // The engine is still connected, so the server has only stalled.
      client_ = make_client();
      for (const Entity entity : entities) {
        state_.crowd.touch(entity);
      }
    }
    for (const Address address : client_.changed()) {
      if (address.id < members_.size() && members_[address.id] != Entity()) {
        state_.crowd.touch(members_[address.id]);
      }
    }
    if (client_.status() == LinkStatus::refused) {
      or_refuse(updated);
    } else if (!updated && client_.status() == LinkStatus::connected) {
      gd::print_error("a replicated TactusCrowd3D: " + updated.error().message);
    }
  }

  [[nodiscard]] const Client* client() const override { return &client_; }

  [[nodiscard]] Result<std::uint64_t> checksum(Entity entity) const override {
    return client_.checksum(entity.index);
  }

 private:
  Client make_client() {
    Client made = or_refuse(Client::create({.tick_rate = tick_rate(),
                                            .libraries = {state_.compiled->library()},
                                            .delay = client_delay(),
                                            .max_entities = Crowd::max_members}));
    made.on_event([this](Address address, Event event) {
      if (address.id < members_.size() && members_[address.id] != Entity()) {
        event.entity = members_[address.id];
        state_.events.push_back(event);
      }
    });
    return made;
  }

  CrowdState& state_;
  Client client_;
  Tick ticks_ = 0;

  // By id.
  std::vector<Entity> members_;
};

}  // namespace

std::unique_ptr<CrowdLink> CrowdLink::serve(CrowdState& state, const gd::Node& node) {
  return std::make_unique<ServerLink>(state, node);
}

std::unique_ptr<CrowdLink> CrowdLink::follow(CrowdState& state, const gd::Node& node) {
  stop_throttling(node.get_multiplayer(), server_peer);
  return std::make_unique<ClientLink>(state);
}

}  // namespace tactus::godot
