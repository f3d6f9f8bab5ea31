#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>

#include "tactus/playback/event.hpp"

// What a Server and its Clients share.
namespace tactus {

/// No packet is longer, so one fits any usual MTU with room for the transport's own headers.
inline constexpr std::size_t max_packet_bytes = 1200;

/// The game's own number for something that is replicated. Small ones take fewer bits.
using NetId = std::uint32_t;

/// An id has two states. The second is for a model that replaces the first, such as a disguise.
enum class Slot : std::uint8_t { main, replacement };

struct Address {
  constexpr Address(NetId net_id = 0, Slot which = Slot::main) : id(net_id), slot(which) {}

  NetId id;
  Slot slot;

  friend constexpr auto operator<=>(const Address&, const Address&) = default;
};

// A HitScene on a Client has these handles for addresses.
constexpr Entity entity_for(Address address) {
  return {address.id, static_cast<std::uint32_t>(address.slot) + 1};
}

constexpr Address address_for(Entity entity) {
  return {entity.index, entity.generation == 1 ? Slot::main : Slot::replacement};
}

/// Who decides what a controller plays.
enum class Authority : std::uint8_t {
  server,

  /// Each client for itself. Nothing is sent, and it cannot move the server's hit shapes.
  client,

  /// The server, but an entity's owner may play and steer it at once, and ask afterwards.
  predicted,
};

/// Whom an event is for, or what a peer is. A host that is also a player is `both`.
enum class Side : std::uint8_t { server = 1, clients = 2, both = 3 };

/// Every peer must have the same one.
struct NetPolicy {
  /// By controller. Any other is the server's.
  std::map<std::string, Authority, std::less<>> controllers;

  /// By name. An event that is not listed goes where its undo does. Any other is for both sides, or
  /// for clients if it is cosmetic.
  std::map<std::string, Side, std::less<>> events;

  /// Those that are sent, besides all that graphs and modifiers read. The rest stay on the server.
  std::set<std::string, std::less<>> parameters;

  /// The parameters, requests and Molang variables that an entity's owner may set. They are sent
  /// too. A modifier's name stands for all its inputs.
  std::set<std::string, std::less<>> predicted_inputs;

  /// Whether clients are told what World::place() was given. A game that sends its own can save
  /// that.
  bool sends_placements = true;

  [[nodiscard]] Authority authority_of(std::string_view controller) const;

  /// For the handler of a server's World. A Client asks by itself.
  [[nodiscard]] bool is_for(Side peer, const Event& event) const;
};

enum class LinkStatus : std::uint8_t { connecting, connected, refused, timed_out };

/// Counted without the transport's own headers.
struct Traffic {
  std::uint64_t packets_sent = 0;
  std::uint64_t bytes_sent = 0;

  /// The part of `bytes_sent` that gave clients the whole state of what came into range.
  std::uint64_t join_bytes_sent = 0;

  std::uint64_t packets_received = 0;

  /// Those of `packets_received` that were dropped whole.
  std::uint64_t malformed_packets = 0;

  /// Those that a server has granted, or that a client has asked for.
  std::uint64_t resyncs = 0;

  /// Game events that a client fell too far behind to be given.
  std::uint64_t events_lost = 0;
};

}  // namespace tactus
