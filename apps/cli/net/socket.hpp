#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tactus/net/server.hpp"

struct _ENetHost;
struct _ENetPeer;

namespace tactus::apps {

struct Endpoint {
  std::string host = "127.0.0.1";
  std::uint16_t port = 7447;

  [[nodiscard]] std::string text() const { return host + ':' + std::to_string(port); }
};

/// ENet's unreliable packets, with its connections. It throws an InputError if it cannot be opened.
class Socket {
 public:
  enum class Role : std::uint8_t { listen, connect };

  struct SocketEvent {
    enum class Kind : std::uint8_t { connected, packet, disconnected };

    Kind kind = Kind::packet;
    ClientId peer = 0;
    std::vector<std::byte> packet;
  };

  Socket(Role role, const Endpoint& endpoint);
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;

  /// Says goodbye to every peer.
  ~Socket();

  /// The one that it was given, if it asked for zero.
  [[nodiscard]] std::uint16_t port() const;

  /// Sends what is waiting, and waits about a millisecond for something to happen.
  std::optional<SocketEvent> poll();

  void send(ClientId peer, std::span<const std::byte> packet);
  void drop(ClientId peer);

 private:
  _ENetHost* host_ = nullptr;
  std::map<ClientId, _ENetPeer*> peers_;
  ClientId last_peer_ = 0;
};

/// Real time, in ticks from when it was made.
class WallClock {
 public:
  explicit WallClock(int tick_rate) : tick_rate_(tick_rate) {}

  [[nodiscard]] double ticks() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count() *
           tick_rate_;
  }

 private:
  int tick_rate_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace tactus::apps
