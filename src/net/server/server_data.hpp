#pragma once

#include <map>

#include "net/callback.hpp"
#include "net/server/replication_table.hpp"

namespace tactus::detail {

struct ServerData {
  ServerData(ServerOptions given, const Handshake& agreed)
      : options(std::move(given)),
        handshake(agreed),
        predicted_controllers(predicted_controllers_of(options.policy)),
        table(options) {}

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
  std::vector<std::string> predicted_controllers;
  Traffic traffic;
  Callback<Server::Judge> judge;
  Callback<Server::Limiter> limiter;
  std::map<ClientId, Peer> peers;
  ReplicationTable table;
  PacketBatch outgoing;
  std::optional<Tick> digested_at;
  std::size_t next_bucket = 0;
  bool is_updating = false;
};

/// Carries out those of a client's requests and inputs that are allowed, and answers them all. This
/// is the only way in which a packet can change a World.
void serve_predictions(ServerData& server, ServerData::Peer& peer);

}  // namespace tactus::detail
