#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "tactus/net/policy.hpp"
#include "tactus/playback/world.hpp"

namespace tactus {
namespace detail {
struct ServerData;
}

/// The transport's own number for a client.
using ClientId = std::uint32_t;

struct ServerOptions {
  int tick_rate = 60;
  NetPolicy policy;

  /// A client is refused unless it lists the same ones, in any order.
  std::vector<Library> libraries;

  /// Ticks between digests, from which a client can tell that it needs a resync. Zero for none.
  Tick resync_interval = 200;

  /// The least time between two resyncs of one client.
  Tick resync_cooldown = 60;

  /// A client that acknowledges nothing for this long is dropped.
  Tick timeout = 600;

  /// How far back a predicted play may start, so that it stays where its owner has it.
  Tick max_backdating = 12;

  /// For each client. What does not fit waits for the next tick.
  std::size_t max_packets_per_tick = 8;
};

/// An owner's command for a predicted controller. Its text lasts for the call.
struct Request {
  ClientId client = 0;
  Address address;
  std::string_view controller;
  Command command;
};

/// Tells clients what entities are doing. It takes and gives packets, and fits any transport: they
/// may be lost, repeated or reordered.
///
/// The game gives its commands to its own World, as ever, and calls update() once a tick.
///
/// The Server and its Worlds may be destroyed in either order. Its callbacks may call anything but
/// update(). They may replace themselves, move the Server, or destroy it and so hear no more.
class Server {
 public:
  using Sender = std::function<void(ClientId client, std::span<const std::byte> packet)>;
  using Judge = std::function<bool(const Request& request)>;

  static Result<Server> create(ServerOptions options);

  Server(Server&& other) noexcept;
  Server& operator=(Server&& other) noexcept;
  ~Server();

  /// Replicates an entity until it is destroyed or untracked. Entities may be of several Worlds on
  /// one clock, but a World can have only one Server.
  Result<void> track(Address address, World& world, Entity entity);

  /// Once neither of its slots is tracked, an id has no viewers and no owner, and can be used
  /// again.
  void untrack(Address address);

  /// Puts an id in or out of a client's range. It starts out of everyone's.
  Result<void> set_visible(ClientId client, NetId id, bool is_visible);

  /// The client that may predict it, if any.
  Result<void> set_owner(NetId id, std::optional<ClientId> client);

  /// Called in update(). Without one, every request is refused.
  void on_request(Judge judge);

  Result<void> connect(ClientId client);

  /// Frees all that is kept for it.
  void disconnect(ClientId client);

  /// Nothing if it is not connected. One that is refused or has timed out should be disconnected.
  [[nodiscard]] std::optional<LinkStatus> status(ClientId client) const;

  /// Any bytes are safe. They take effect in the next update().
  void receive(ClientId client, std::span<const std::byte> packet);

  /// Call after the tick's commands. `now` must be that of the Worlds, and later than before. An
  /// entity that is too large for a packet is an error, but the others are still sent.
  Result<void> update(Tick now, const Sender& send);

  /// A hash of what clients are told of it, as it is now.
  [[nodiscard]] Result<std::uint64_t> checksum(Address address) const;

  /// Both slots of an id, for import_entity() on a server with the same clock.
  [[nodiscard]] Result<std::vector<std::byte>> export_entity(NetId id) const;

  /// Spawns and tracks it, and returns its entity for each slot that it has. The World must have
  /// its libraries, and have reached the tick of the export.
  Result<std::vector<std::pair<Address, Entity>>> import_entity(NetId id, World& world,
                                                                std::span<const std::byte> bytes);

  /// Of all clients, past and present.
  [[nodiscard]] const Traffic& traffic() const;

 private:
  explicit Server(std::unique_ptr<detail::ServerData> data);

  std::unique_ptr<detail::ServerData> data_;
};

}  // namespace tactus
