#include "tactus/net/server.hpp"

#include "net/server/handover.hpp"
#include "net/server/server_data.hpp"
#include "net/wire/snapshot.hpp"

namespace tactus {
namespace detail {
namespace {

/// Any more from one client in a tick are dropped, as a full socket would drop them.
constexpr std::size_t max_waiting_packets = 32;
constexpr std::size_t least_packet_bytes = 256;

void read_packets(ServerData& server, Tick now) {
  for (auto& [id, peer] : server.peers) {
    // A callback may disconnect any client, whose outbox then points to what may have been freed.
    if (peer.has_left) {
      continue;
    }
    for (const ClientPacket& packet : peer.packets) {
      peer.connection.receive(packet, now);
    }
    peer.packets.clear();
    serve_predictions(server, peer);
  }
}

/// One bucket at a time, so that no tick hashes every entity.
void make_digests(ServerData& server, Tick now) {
  const Tick interval = server.options.resync_interval;
  server.digested_at = server.digested_at.value_or(now);
  if (interval == 0 || now - *server.digested_at < interval / Tick{bucket_count}) {
    return;
  }
  server.digested_at = now;
  for (auto& [id, peer] : server.peers) {
    peer.connection.outbox().begin_digest(server.next_bucket);
  }
  server.table.add_to_digests(server.next_bucket);
  server.next_bucket = (server.next_bucket + 1) % bucket_count;
}

void write_packets(ServerData& server, Tick now) {
  server.outgoing.clear();
  for (auto& [id, peer] : server.peers) {
    Connection& connection = peer.connection;
    if (peer.has_left) {
      continue;
    }
    const bool had_ended = connection.has_ended();
    connection.send(now, server.outgoing);
    connection.outbox().end_tick(now);
    if (connection.status() == LinkStatus::timed_out && !had_ended) {
      server.table.forget(connection);
      connection.outbox() = Outbox(server.traffic);
    }
  }
}

Result<void> check_options(const ServerOptions& options) {
  const auto [least, most] = std::minmax(
      {options.resync_interval, options.resync_cooldown, options.timeout, options.max_backdating});
  if (least < 0 || most > limits::ticks_per_clip || options.max_packets_per_tick == 0) {
    return fail("the server's times must be from 0 to " + std::to_string(limits::ticks_per_clip) +
                " ticks, and it must be allowed a packet a tick");
  }
  if (options.packet_bytes < least_packet_bytes || options.packet_bytes > max_packet_bytes) {
    return fail("a packet must be allowed from " + std::to_string(least_packet_bytes) + " to " +
                std::to_string(max_packet_bytes) + " bytes");
  }
  if (options.max_event_backlog > max_events_in_snapshot) {
    return fail("the backlog can be at most " + std::to_string(max_events_in_snapshot) + " events");
  }
  return {};
}

}  // namespace
}  // namespace detail

Result<Server> Server::create(ServerOptions options) {
  return detail::check_options(options)
      .and_then([&] {
        return detail::handshake_of(options.tick_rate, options.policy, options.libraries);
      })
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
    data_->table.set_visible(peer->connection, *entry, is_visible && !peer->connection.has_ended());
  });
}

Result<void> Server::set_owner(NetId id, std::optional<ClientId> client) {
  return data_->table.find(id).map([&](detail::ReplicationTable::Entry* entry) {
    if (std::exchange(entry->owner, client) != client) {
      for (const detail::ReplicationTable::Viewer& viewer : entry->viewers) {
        detail::ReplicationTable::update_rank(*entry, viewer);
      }
    }
  });
}

Result<void> Server::set_priority(NetId id, int priority, std::optional<ClientId> client) {
  if (priority < 1 || priority > max_priority) {
    return fail("a priority must be from 1 to " + std::to_string(max_priority));
  }
  return data_->table.find(id).and_then(
      [&](detail::ReplicationTable::Entry* entry) -> Result<void> {
        bool is_found = !client;
        entry->priority = client ? entry->priority : priority;
        for (detail::ReplicationTable::Viewer& viewer : entry->viewers) {
          if (viewer.connection->id() == client) {
            is_found = true;
            viewer.priority = priority;
          } else if (client) {
            continue;
          }
          detail::ReplicationTable::update_rank(*entry, viewer);
        }
        if (!is_found) {
          return fail("id " + std::to_string(id) + " is not in the range of client " +
                      std::to_string(*client));
        }
        return {};
      });
}

void Server::on_request(Judge judge) {
  data_->judge.set(std::move(judge));
}

void Server::on_input(Limiter limiter) {
  data_->limiter.set(std::move(limiter));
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
  return server.table.check_clocks(now).map([&] {
    server.is_updating = true;
    detail::read_packets(server, now);
    server.table.publish(now);
    detail::make_digests(server, now);
    detail::write_packets(server, now);
    server.outgoing.for_each([&](ClientId client, std::span<const std::byte> packet) {
      if (server.find(client) != nullptr) {
        send(client, packet);
      }
    });
    std::erase_if(server.peers, [](const auto& peer) { return peer.second.has_left; });
    server.is_updating = false;
  });
}

Result<std::uint64_t> Server::checksum(Address address) const {
  return data_->table.find(address).map(
      [](const detail::ReplicatedEntity* replicated) { return replicated->present_hash(); });
}

Result<void> Server::save(Address address, std::vector<std::byte>& out) const {
  return data_->table.find(address).and_then(
      [&](const detail::ReplicatedEntity* replicated) { return replicated->save(out); });
}

Result<std::uint64_t> Server::bytes_sent(Address address) const {
  return data_->table.find(address).map(
      [](const detail::ReplicatedEntity* replicated) { return replicated->bits_sent / 8; });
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
