#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "net/wire/handshake.hpp"
#include "net/wire/numbering.hpp"
#include "pack/bits.hpp"
#include "tactus/net/server.hpp"

// A client's packet. See docs/wire-format.md.
namespace tactus::detail {

/// A client may have this many requests that it has had no answer to.
inline constexpr std::size_t max_requests = 64;
inline constexpr std::size_t max_inputs_in_packet = 256;

/// The policy's predicted controllers, whose places in this list stand for them.
std::vector<std::string> predicted_controllers_of(const NetPolicy& policy);

struct WireRequest {
  Handle entity;
  Tick tick = 0;
  std::uint32_t controller = 0;

  /// The clip or the chain. The command's own text is empty, since this may move.
  std::string name;
  Command command;

  /// Nothing if the command is not one that can be asked for.
  static std::optional<WireRequest> of(const Command& command);

  /// With its text, which lasts as long as this.
  [[nodiscard]] Command whole_command() const;
  [[nodiscard]] std::size_t bit_count() const;
};

struct WireInput {
  /// It grows with each new value, so that the server takes none twice.
  std::uint64_t serial = 0;

  /// How many requests came before it.
  std::uint64_t after_requests = 0;

  Handle entity;
  Tick tick = 0;
  Input::Kind kind = Input::Kind::weight;

  /// A predicted controller, a parameter's first component or a variable's slot.
  std::uint32_t index = 0;

  std::uint32_t size = 1;
  std::array<Fixed, 4> values{};

  /// A variable's bits below those of a Fixed.
  std::uint64_t finer_bits = 0;

  /// The server has this value already. It is sent in case the server now wants to limit it.
  bool is_repeat = false;

  /// Nothing unless the command is a controller's input.
  static std::optional<WireInput> of(const Command& command);

  /// For a controller's input.
  [[nodiscard]] Command command() const;

  /// At most.
  [[nodiscard]] std::size_t bit_count() const;
};

struct Acknowledgement {
  static constexpr int low_bits = 16;
  static constexpr int earlier_count = 63;

  std::uint16_t newest_packet = 0;

  /// Bit n is set if the packet n + 1 before that has not come.
  std::uint64_t missing = 0;

  /// How many segments it has, up to the first gap.
  std::uint16_t segments = 0;
};

/// What an owner has predicted and has had no answer to.
struct WirePredictions {
  /// The number of the first request.
  std::uint64_t answered = 0;
  std::vector<WireRequest> requests;

  /// In order of serial.
  std::vector<WireInput> inputs;
};

struct ClientPacket {
  /// Until the server has been heard.
  std::optional<Handshake> hello;
  std::optional<Acknowledgement> acknowledgement;
  std::optional<std::uint8_t> ping;
  std::optional<Buckets> resync;

  /// It cannot make sense of the segments, and needs everything again.
  bool wants_restart = false;

  /// Its clock is held, and it has no room for more updates.
  bool is_full = false;
  std::optional<WirePredictions> predictions;
};

void write_packet(BitWriter& out, const ClientPacket& packet);
std::optional<ClientPacket> read_client_packet(ByteSpan bytes);

}  // namespace tactus::detail
