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

  /// The most for each client. The server sends less if the client's link cannot carry that.
  std::size_t max_packets_per_tick = 8;

  /// From 256 up. Lower it to leave room for a header of the transport's own.
  std::size_t packet_bytes = max_packet_bytes;

  /// How many game events of one entity may wait for a client that has fallen behind. Past that,
  /// the oldest are dropped and the client is told.
  std::size_t max_event_backlog = 1024;
};

/// An owner's command for a predicted controller. Its text lasts for the call.
struct Request {
  ClientId client = 0;
  Address address;
  std::string_view controller;
  Command command;

  /// The tick that the owner was showing when it gave the command.
  Tick tick = 0;

  /// For a play: how many ticks into it the server will start, to catch up with the owner.
  Tick backdating = 0;
};

/// A value that an owner has set. Its text and numbers last for the call.
struct Input {
  enum class Kind : std::uint8_t { weight, rate, speed, position, parameter, variable };

  ClientId client = 0;
  Address address;
  Kind kind = Kind::weight;

  /// Of the controller, the parameter or the variable.
  std::string_view name;

  /// The tick that the owner was showing when it set the value.
  Tick tick = 0;

  /// One number, or a vector's components, already in the declared range. Change them to limit it.
  std::span<Fixed> values;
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

  /// Returns false to refuse it.
  using Limiter = std::function<bool(const Input& input)>;

  static constexpr int max_priority = 1000;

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

  /// When a link cannot carry everything, an id is updated in proportion to this. It is from 1 to
  /// max_priority, and starts at 1. Given a client, it lasts while the id is in that one's range.
  Result<void> set_priority(NetId id, int priority, std::optional<ClientId> client = std::nullopt);

  /// Called in update() for an owner's commands, and for its rates, speeds and seeks. Without one,
  /// all of those are refused.
  void on_request(Judge judge);

  /// Called in update() for each of an owner's inputs, before any Judge, and now and then for one
  /// that it is holding still. Without one, they pass.
  void on_input(Limiter limiter);

  Result<void> connect(ClientId client);

  /// Frees all that is kept for it.
  void disconnect(ClientId client);

  /// Nothing if it is not connected. One that is refused or has timed out should be disconnected.
  [[nodiscard]] std::optional<LinkStatus> status(ClientId client) const;

  /// Any bytes are safe. They take effect in the next update().
  void receive(ClientId client, std::span<const std::byte> packet);

  /// Call after the tick's commands. `now` must be that of the Worlds, and later than before.
  Result<void> update(Tick now, const Sender& send);

  /// A hash of what clients are told of it, as it is now.
  [[nodiscard]] Result<std::uint64_t> checksum(Address address) const;

  /// The state behind that hash, as World::save() gives an entity's. Straight after update(), these
  /// are the bytes that Client::on_confirmed() gives for the tick.
  Result<void> save(Address address, std::vector<std::byte>& out) const;

  /// What its changes have taken so far, for all clients. Headers and resends are left out.
  [[nodiscard]] Result<std::uint64_t> bytes_sent(Address address) const;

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
