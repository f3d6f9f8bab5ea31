#include "tactus/net/server.hpp"

#include "net/callback.hpp"
#include "net/server/replication_table.hpp"
#include "net/wire/handover.hpp"
#include "playback/state/controller_clock.hpp"

namespace tactus {
namespace detail {

struct ServerData {
  ServerData(ServerOptions given, const Handshake& agreed)
      : options(std::move(given)), handshake(agreed), table(options.policy) {}

  struct Peer {
    explicit Peer(ClientId id, ServerData& server)
        : connection(id, server.options, server.handshake, server.traffic) {}

    Connection connection;

    /// Since the last update.
    std::vector<ClientPacket> packets;

    /// It is freed at the end of the update, which may be using it.
    bool has_left = false;
  };

  [[nodiscard]] Peer* find(ClientId client) {
    const auto found = peers.find(client);
    return found != peers.end() && !found->second.has_left ? &found->second : nullptr;
  }

  void stop_callbacks() {
    for (auto& [id, peer] : peers) {
      peer.has_left = true;
    }
    table.release_worlds();
  }

  Lifetime lifetime;
  ServerOptions options;
  Handshake handshake;
  Traffic traffic;
  Callback<Server::Judge> judge;
  std::map<ClientId, Peer> peers;
  ReplicationTable table;
  PacketBatch outgoing;
  bool is_updating = false;
};

namespace {

/// Any more from one client in a tick are dropped, as a full socket would drop them.
constexpr std::size_t max_waiting_packets = 32;

/// Null if it has gone. It lasts until the World is next used.
const Controller* find_controller(WorldData& world, Entity entity, std::string_view name) {
  const Result<const StateRecord*> record = world.find(entity);
  if (!record) {
    return nullptr;
  }
  (*record)->unpack(world.state);
  const auto name_of = [&](const Controller& one) { return world.registry.controllers[one.name]; };
  const Controller* found = std::ranges::find(world.state.controllers, name, name_of);
  return found != world.state.controllers.end() ? found : nullptr;
}

/// A play from an earlier tick would skip its first keys, so it seeks through them instead.
std::optional<Answer::Granted> catch_up_with_owner(WorldData& world, Entity entity,
                                                   std::string_view name, Tick late) {
  const Controller* controller = find_controller(world, entity, name);
  if (controller == nullptr || !controller->is_playing()) {
    return std::nullopt;
  }
  const PlayInstance play = controller->play;
  const Playhead playhead = present_at(*controller, world.now).playhead;
  const Fixed position = playhead.position() + late * velocity_of(*controller, playhead.rate);
  Answer::Granted granted{play.played_at, play.ordinal};
  if (late > 0 && end_tick(world) && give_command(world, entity, name, Seek{position, true})) {
    granted.added_passes = 2;
  }
  return granted;
}

/// Carries out a client's request if it is the owner's, for a predicted controller, and the game
/// approves. This is the only way in which a packet can change a World.
std::optional<Answer::Granted> serve_request(ServerData& server, const WireRequest& request,
                                             Connection& from) {
  const Address address = address_of(request.key);
  const auto is_allowed = [&] {
    const View* view = from.outbox().find(request.key);
    return view != nullptr && view->generation == request.generation &&
           server.table.find(address) && (*server.table.find(address.id))->owner == from.id() &&
           server.options.policy.authority_of(request.controller) == Authority::predicted;
  };
  const Command command = request.whole_command();

  // Asked twice, since the judge may have changed anything.
  if (!is_allowed() || !server.judge ||
      !server.judge(Request{from.id(), address, request.controller, command}) || !is_allowed()) {
    return std::nullopt;
  }
  const ReplicatedEntity& replicated = **server.table.find(address);
  WorldData& world = replicated.world();
  const KeepAlive alive(world);
  const Entity entity = replicated.entity();
  std::optional<Answer::Granted> granted;
  if (give_command(world, entity, request.controller, command) &&
      (std::holds_alternative<Play>(command) || std::holds_alternative<Trigger>(command))) {
    const Tick late = std::clamp<Tick>(world.now - request.tick, 0, server.options.max_backdating);
    granted = catch_up_with_owner(world, entity, request.controller, late);
  }
  static_cast<void>(end_tick(world));
  return granted;
}

struct Served {
  Connection* connection = nullptr;
  Key key = 0;
  std::optional<Answer::Granted> play;
};

std::vector<Served> serve_requests(ServerData& server, Tick now) {
  std::vector<Served> served;
  for (auto& [id, peer] : server.peers) {
    // A callback may disconnect any client, whose outbox then points to what may have been freed.
    if (peer.has_left) {
      continue;
    }
    for (const ClientPacket& packet : std::exchange(peer.packets, {})) {
      peer.connection.receive(packet, now);
    }
    for (const WireRequest& request : peer.connection.take_requests()) {
      if (peer.has_left) {
        break;
      }
      served.push_back(
          {&peer.connection, request.key, serve_request(server, request, peer.connection)});
    }
  }
  return served;
}

void answer(const Served& served, ReplicationTable& table, Tick now) {
  const Result<ReplicatedEntity*> replicated = table.find(address_of(served.key));
  const bool is_updated = replicated && (*replicated)->updated_at() == now &&
                          served.connection->outbox().find(served.key) != nullptr;
  served.connection->answer({is_updated ? now : -limits::tick, served.play});
}

Result<void> write_packets(ServerData& server, Tick now) {
  Result<void> outcome;
  server.outgoing.clear();
  for (auto& [id, peer] : server.peers) {
    Connection& connection = peer.connection;
    if (peer.has_left) {
      continue;
    }
    const bool had_ended = connection.has_ended();
    connection.send(now, server.outgoing);
    if (const std::set<Key>& keys = connection.outbox().too_large(); !keys.empty()) {
      outcome = fail("the state of id " + std::to_string(address_of(*keys.begin()).id) +
                     " is too large for a packet; shorten its queues or its controllers' names");
    }
    if (connection.status() == LinkStatus::timed_out && !had_ended) {
      server.table.forget(connection);
      connection.outbox() = {};
    }
  }
  return outcome;
}

}  // namespace
}  // namespace detail

Result<Server> Server::create(ServerOptions options) {
  const auto [least, most] = std::minmax(
      {options.resync_interval, options.resync_cooldown, options.timeout, options.max_backdating});
  if (least < 0 || most > limits::ticks_per_clip || options.max_packets_per_tick == 0) {
    return fail("the server's times must be from 0 to " + std::to_string(limits::ticks_per_clip) +
                " ticks, and it must be allowed a packet a tick");
  }
  return detail::handshake_of(options.tick_rate, options.policy, options.libraries)
      .map([&](const detail::Handshake& handshake) {
        return Server(std::make_unique<detail::ServerData>(std::move(options), handshake));
      });
}

Server::Server(std::unique_ptr<detail::ServerData> data) : data_(std::move(data)) {}
Server::Server(Server&& other) noexcept = default;

Server& Server::operator=(Server&& other) noexcept {
  replace_data(data_, std::move(other.data_));
  return *this;
}

Server::~Server() {
  replace_data(data_);
}

Result<void> Server::track(Address address, World& world, Entity entity) {
  if (const int rate = world.data().registry.tick_rate; rate != data_->options.tick_rate) {
    return fail("the world runs at " + std::to_string(rate) +
                " ticks a second, and the server at " + std::to_string(data_->options.tick_rate));
  }
  return data_->table.track(address, world.data(), entity);
}

void Server::untrack(Address address) {
  data_->table.untrack(address);
}

Result<void> Server::set_visible(ClientId client, NetId id, bool is_visible) {
  detail::ServerData::Peer* peer = data_->find(client);
  if (peer == nullptr) {
    return fail("client " + std::to_string(client) + " is not connected");
  }
  return data_->table.find(id).map([&](detail::ReplicationTable::Entry* entry) {
    data_->table.set_visible(peer->connection, id, *entry,
                             is_visible && !peer->connection.has_ended());
  });
}

Result<void> Server::set_owner(NetId id, std::optional<ClientId> client) {
  return data_->table.find(id).map(
      [&](detail::ReplicationTable::Entry* entry) { entry->owner = client; });
}

void Server::on_request(Judge judge) {
  data_->judge.set(std::move(judge));
}

Result<void> Server::connect(ClientId client) {
  if (!data_->peers.try_emplace(client, client, *data_).second) {
    return fail("client " + std::to_string(client) + " is already connected");
  }
  return {};
}

void Server::disconnect(ClientId client) {
  if (detail::ServerData::Peer* peer = data_->find(client)) {
    data_->table.forget(peer->connection);
    peer->has_left = true;
    if (!data_->is_updating) {
      data_->peers.erase(client);
    }
  }
}

std::optional<LinkStatus> Server::status(ClientId client) const {
  const detail::ServerData::Peer* peer = data_->find(client);
  return peer != nullptr ? std::optional(peer->connection.status()) : std::nullopt;
}

void Server::receive(ClientId client, std::span<const std::byte> packet) {
  detail::ServerData::Peer* peer = data_->find(client);
  if (peer == nullptr || peer->packets.size() == detail::max_waiting_packets) {
    return;
  }
  ++data_->traffic.packets_received;
  if (std::optional<detail::ClientPacket> read = detail::read_client_packet(packet)) {
    peer->packets.push_back(std::move(*read));
  } else {
    ++data_->traffic.malformed_packets;
  }
}

Result<void> Server::update(Tick now, const Sender& send) {
  detail::ServerData& server = *data_;
  const detail::KeepAlive alive(server);
  if (server.is_updating) {
    return fail("a handler cannot update the server");
  }
  return server.table.check_clocks(now).and_then([&] {
    server.is_updating = true;
    const std::vector<detail::Served> served = detail::serve_requests(server, now);
    server.table.publish(now);
    for (const detail::Served& one : served) {
      detail::answer(one, server.table, now);
    }
    Result<void> written = detail::write_packets(server, now);
    server.outgoing.for_each([&](ClientId client, std::span<const std::byte> packet) {
      if (server.find(client) != nullptr) {
        send(client, packet);
      }
    });
    std::erase_if(server.peers, [](const auto& peer) { return peer.second.has_left; });
    server.is_updating = false;
    return written;
  });
}

Result<std::uint64_t> Server::checksum(Address address) const {
  return data_->table.find(address).map(
      [](const detail::ReplicatedEntity* replicated) { return replicated->present_hash(); });
}

Result<std::vector<std::byte>> Server::export_entity(NetId id) const {
  return export_slots(data_->table, id);
}

Result<std::vector<std::pair<Address, Entity>>> Server::import_entity(
    NetId id, World& world, std::span<const std::byte> bytes) {
  const detail::KeepAlive alive(*data_);
  return import_slots(data_->table, data_->lifetime, id, world, bytes);
}

const Traffic& Server::traffic() const {
  return data_->traffic;
}

}  // namespace tactus
