#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pack/bits.hpp"
#include "tactus/net/policy.hpp"
#include "tactus/playback/command.hpp"
#include "tactus/playback/library.hpp"

// All of the wire format but the records of entities. See docs/wire-format.md.
namespace tactus::detail {

inline constexpr std::uint32_t protocol_version = 1;

/// An address as one number.
using Key = std::uint64_t;
inline constexpr int max_key_bits = 33;

constexpr Key key_of(Address address) {
  return Key{address.id} << 1 | static_cast<Key>(address.slot);
}

constexpr Address address_of(Key key) {
  return {static_cast<NetId>(key >> 1), static_cast<Slot>(key & 1)};
}

/// Packets are numbered without end, but only the low bits are sent. Likewise their ticks.
inline constexpr int sequence_bits = 16;
inline constexpr int tick_bits = 10;

/// The number with these low bits that is nearest to another.
constexpr std::int64_t unwrap(std::int64_t low_bits, int width, std::int64_t near) {
  const std::int64_t half = std::int64_t{1} << (width - 1);
  return near + ((low_bits - near + half) & (2 * half - 1)) - half;
}

/// What peers must agree on.
struct Handshake {
  std::uint32_t protocol = protocol_version;
  std::uint32_t rules = 0;
  std::uint32_t tick_rate = 0;
  std::uint64_t libraries = 0;
  std::uint64_t policy = 0;

  friend bool operator==(const Handshake&, const Handshake&) = default;
};

/// It also checks that the tick rate is one that the libraries were baked for.
Result<Handshake> handshake_of(int tick_rate, const NetPolicy& policy,
                               std::span<const Library> libraries);

/// For handshakes that differ.
std::string describe_refusal(const Handshake& servers, const Handshake& own);

/// Entities are checked and resent in groups, so that one fault does not resend them all.
inline constexpr std::size_t bucket_count = 8;
using Buckets = std::uint8_t;

constexpr std::size_t bucket_of(Key key) {
  return (key >> 1) % bucket_count;
}

/// What an entity adds to the sum of its bucket.
std::uint32_t digest_of(Key key, std::uint64_t state_hash);

/// Of all that a client should have at the packet's tick.
struct Digest {
  static constexpr std::size_t max_left_out = 128;

  std::array<std::uint32_t, bucket_count> sums{};

  /// Those with changes on the way, in order.
  std::vector<Key> left_out;
};

/// A client may have this many requests that it has had no answer to.
inline constexpr std::size_t max_requests = 16;

struct WireRequest {
  Key key = 0;
  std::uint64_t generation = 0;
  Tick tick = 0;
  std::string controller;

  /// The clip or the chain. The command's own text is empty, since this may move.
  std::string name;
  Command command;

  /// Nothing if the command is not one that can be predicted.
  static std::optional<WireRequest> of(std::string_view controller, const Command& command);

  /// With its text, which lasts as long as this.
  [[nodiscard]] Command whole_command() const;
  [[nodiscard]] std::size_t bit_count() const;
};

struct Answer {
  /// The entity's updates through this tick include what came of the request.
  Tick through = 0;

  /// For a play that was granted: the identity that its events have on the server.
  struct Granted {
    Tick played_at = 0;
    std::uint32_t ordinal = 0;

    /// Catching up with its owner takes a seek, which adds to the passes.
    std::uint32_t added_passes = 0;
  };

  std::optional<Granted> play;
};

struct Acknowledgement {
  static constexpr int earlier_count = 32;

  std::uint16_t newest = 0;

  /// Bit n is for the packet n + 1 before that.
  std::uint32_t earlier = 0;
};

struct ClientPacket {
  /// Until the server has been heard.
  std::optional<Handshake> hello;
  std::optional<Acknowledgement> acknowledgement;
  std::optional<std::uint8_t> ping;
  std::optional<Buckets> resync;

  /// How many have been answered, which is also the number of the first here.
  std::uint64_t answered = 0;
  std::vector<WireRequest> requests;
};

struct ServerHeader {
  /// If there is one, the packet has nothing else.
  std::optional<Handshake> refusal;

  std::uint16_t sequence = 0;

  /// Only its low bits, unless it is whole.
  Tick tick = 0;
  bool is_tick_whole = false;

  std::optional<std::uint8_t> pong;
  std::optional<Digest> digest;
  std::uint64_t first_answer = 0;
  std::vector<Answer> answers;
};

void write_packet(BitWriter& out, const ClientPacket& packet);
std::optional<ClientPacket> read_client_packet(ByteSpan bytes);

void write_header(BitWriter& out, const ServerHeader& header);
ServerHeader read_header(BitReader& in);

/// A record is a key and then its updates, oldest first.
enum class UpdateKind : std::uint8_t { changes, snapshot, removal };

void write_kind(BitWriter& out, UpdateKind kind);
UpdateKind read_kind(BitReader& in);

/// The most that an entity can have on the way. With more, a snapshot replaces them.
inline constexpr std::size_t max_updates = 32;

/// A snapshot names its library by this much of the simulation hash.
inline constexpr int library_hash_bits = 32;

/// The field that says how wide a packet's keys are.
inline constexpr int key_width_bits = 6;

}  // namespace tactus::detail
