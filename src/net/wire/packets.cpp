#include "net/wire/packets.hpp"

#include "tactus/math/hash.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

constexpr std::uint64_t highest_key = (Key{1} << max_key_bits) - 1;

/// Far beyond any real count, and safe to add to.
constexpr std::uint64_t highest_count = std::uint64_t{1} << 48;

template <typename Bits, typename Field>
void transfer_tick(Bits& bits, Field& tick) {
  bits.integer(tick);
  bits.require(tick >= -limits::tick && tick <= limits::tick);
}

/// Later versions must begin with the same bits, so that any two can tell that they differ.
template <typename Bits, typename Field>
void transfer_terms(Bits& bits, Field& handshake) {
  constexpr std::uint32_t signature = 0x54434154;
  std::uint32_t found = signature;
  bits.bits(found, 32);
  bits.require(found == signature);
  bits.number(handshake.protocol);
  bits.number(handshake.rules);
  bits.number(handshake.tick_rate);
  bits.bits(handshake.libraries, 64);
  bits.bits(handshake.policy, 64);
}

/// The commands that can be predicted, in the order of their codes.
constexpr std::array<Command, 8> predictable{Play(),    Queue(), Trigger(), Stop(),
                                             SetRate(), Seek(),  Pause(),   Resume()};

std::size_t code_of(const Command& command) {
  const auto* found = std::ranges::find(predictable, command.index(), &Command::index);
  return static_cast<std::size_t>(found - predictable.begin());
}

/// Null if it has none.
std::string_view* text_of(Command& command) {
  if (auto* play = std::get_if<Play>(&command)) {
    return &play->cue.clip;
  }
  if (auto* queue = std::get_if<Queue>(&command)) {
    return &queue->cue.clip;
  }
  auto* trigger = std::get_if<Trigger>(&command);
  return trigger != nullptr ? &trigger->chain : nullptr;
}

/// Its numbers are checked when it is applied.
template <typename Bits, typename Field>
void transfer_command(Bits& bits, Field& command) {
  const auto fixed = [&](auto& value) { bits.fixed(value); };
  const auto cue = [&](auto& value) {
    bits.optional(value.loop, [&](auto& loop) { bits.bits(loop, 2); });
    fixed(value.rate);
    bits.optional(value.offset, fixed);
    fixed(value.begin);
    bits.optional(value.end, fixed);
    bits.optional(value.blend, fixed);
    fixed(value.fade_in);
    bits.optional(value.fade_out, fixed);
  };
  std::size_t code = code_of(command);
  bits.bits(code, 3);
  if constexpr (Bits::reads) {
    command = predictable[code];
  }
  if (auto* play = std::get_if<Play>(&command)) {
    cue(play->cue);
    bits.flag(play->freeze_outgoing);
  } else if (auto* queue = std::get_if<Queue>(&command)) {
    cue(queue->cue);
  } else if (auto* stop = std::get_if<Stop>(&command)) {
    bits.optional(stop->blend, fixed);
    bits.flag(stop->reset);
  } else if (auto* rate = std::get_if<SetRate>(&command)) {
    fixed(rate->rate);
  } else if (auto* seek = std::get_if<Seek>(&command)) {
    fixed(seek->position);
    bits.flag(seek->events);
  }
}

template <typename Bits, typename Field>
void transfer_request(Bits& bits, Field& request) {
  bits.number(request.key, highest_key);
  bits.number(request.generation);
  transfer_tick(bits, request.tick);
  bits.text(request.controller);
  bits.text(request.name);
  transfer_command(bits, request.command);
}

template <typename Bits, typename Field>
void transfer_packet(Bits& bits, Field& packet) {
  bits.optional(packet.hello, [&](auto& handshake) { transfer_terms(bits, handshake); });
  if (packet.hello && packet.hello->protocol != protocol_version) {
    return;
  }
  bits.optional(packet.acknowledgement, [&](auto& acknowledgement) {
    bits.bits(acknowledgement.newest, sequence_bits);

    // Inverted, since nearly all arrive.
    std::uint32_t missing = ~acknowledgement.earlier;
    bits.number(missing);
    if constexpr (Bits::reads) {
      acknowledgement.earlier = ~missing;
    }
  });
  bits.optional(packet.ping, [&](auto& ping) { bits.bits(ping, 8); });
  bits.optional(packet.resync, [&](auto& buckets) { bits.bits(buckets, bucket_count); });
  bits.number(packet.answered, highest_count);
  bits.list(packet.requests, max_requests, [&](auto& one) { transfer_request(bits, one); });
}

template <typename Bits, typename Field>
void transfer_digest(Bits& bits, Field& digest) {
  for (auto& sum : digest.sums) {
    bits.bits(sum, 32);
  }
  Key previous = 0;
  bits.list(digest.left_out, Digest::max_left_out, [&](auto& key) {
    Key gap = key - previous;
    bits.number(gap, highest_key - previous);
    previous += gap;
    if constexpr (Bits::reads) {
      key = previous;
    }
  });
}

template <typename Bits, typename Field>
void transfer_answer(Bits& bits, Field& answer) {
  transfer_tick(bits, answer.through);
  bits.optional(answer.play, [&](auto& play) {
    transfer_tick(bits, play.played_at);
    bits.number(play.ordinal);
    bits.number(play.added_passes);
  });
}

template <typename Bits, typename Field>
void transfer_header(Bits& bits, Field& header) {
  bits.optional(header.refusal, [&](auto& handshake) { transfer_terms(bits, handshake); });
  if (header.refusal) {
    return;
  }
  bits.bits(header.sequence, sequence_bits);
  bits.flag(header.is_tick_whole);
  if (header.is_tick_whole) {
    transfer_tick(bits, header.tick);
  } else {
    bits.bits(header.tick, tick_bits);
  }
  bits.optional(header.pong, [&](auto& pong) { bits.bits(pong, 8); });
  bits.optional(header.digest, [&](auto& digest) { transfer_digest(bits, digest); });
  bits.list(header.answers, max_requests, [&](auto& answer) { transfer_answer(bits, answer); });
  if (!header.answers.empty()) {
    bits.number(header.first_answer, highest_count);
  }
}

std::uint64_t hash_of(const NetPolicy& policy) {
  std::uint64_t hash = hash_combine(policy.controllers.size(), policy.events.size());
  for (const auto& [name, authority] : policy.controllers) {
    hash = hash_text(name, hash_combine(hash, static_cast<std::uint64_t>(authority)));
  }
  for (const auto& [name, side] : policy.events) {
    hash = hash_text(name, hash_combine(hash, static_cast<std::uint64_t>(side)));
  }
  for (const std::string& name : policy.parameters) {
    hash = hash_text(name, hash);
  }
  return hash;
}

}  // namespace

Result<Handshake> handshake_of(int tick_rate, const NetPolicy& policy,
                               std::span<const Library> libraries) {
  if (tick_rate < 1 || tick_rate > limits::tick_rate) {
    return fail("the tick rate must be from 1 to " + std::to_string(limits::tick_rate));
  }
  Handshake handshake{.rules = rules_version,
                      .tick_rate = static_cast<std::uint32_t>(tick_rate),
                      .policy = hash_of(policy)};
  for (const Library& library : libraries) {
    if (library.tick_rate() != tick_rate) {
      return fail("a library was baked for " + std::to_string(library.tick_rate()) +
                  " ticks a second, and not " + std::to_string(tick_rate));
    }
    handshake.libraries += library.simulation_hash();
  }
  return handshake;
}

std::string describe_refusal(const Handshake& servers, const Handshake& own) {
  const auto differs = [](const char* what, std::uint32_t theirs, std::uint32_t ours) {
    return std::string("the server has ") + what + ' ' + std::to_string(theirs) +
           ", and this client " + std::to_string(ours);
  };
  if (servers.protocol != own.protocol) {
    return differs("protocol version", servers.protocol, own.protocol);
  }
  if (servers.rules != own.rules) {
    return differs("rules version", servers.rules, own.rules);
  }
  if (servers.tick_rate != own.tick_rate) {
    return differs("a tick rate of", servers.tick_rate, own.tick_rate);
  }
  return servers.libraries != own.libraries
             ? "the server has different packs, or a different library made of them"
             : "the server has a different policy for controllers, events or parameters";
}

std::uint32_t digest_of(Key key, std::uint64_t state_hash) {
  return static_cast<std::uint32_t>(hash_combine(state_hash, key));
}

std::optional<WireRequest> WireRequest::of(std::string_view controller, const Command& command) {
  const auto* play = std::get_if<Play>(&command);
  if (code_of(command) == predictable.size() ||
      (play != nullptr && (play->start || !play->captures.empty()))) {
    return std::nullopt;
  }
  WireRequest request{.controller = std::string(controller), .command = command};
  if (std::string_view* text = text_of(request.command)) {
    request.name = std::exchange(*text, {});
  }
  return request;
}

Command WireRequest::whole_command() const {
  Command whole = command;
  if (std::string_view* text = text_of(whole)) {
    *text = name;
  }
  return whole;
}

std::size_t WireRequest::bit_count() const {
  BitWriter bits;
  transfer_request(bits, *this);
  return bits.bit_count();
}

void write_packet(BitWriter& out, const ClientPacket& packet) {
  transfer_packet(out, packet);
}

std::optional<ClientPacket> read_client_packet(ByteSpan bytes) {
  BitReader in(bytes);
  ClientPacket packet;
  transfer_packet(in, packet);
  const bool is_foreign = in.ok() && packet.hello && packet.hello->protocol != protocol_version;
  const bool is_valid = bytes.size() <= max_packet_bytes && (is_foreign || in.is_finished());
  return is_valid ? std::optional(std::move(packet)) : std::nullopt;
}

void write_header(BitWriter& out, const ServerHeader& header) {
  transfer_header(out, header);
}

ServerHeader read_header(BitReader& in) {
  ServerHeader header;
  transfer_header(in, header);
  return header;
}

void write_kind(BitWriter& out, UpdateKind kind) {
  out.flag(kind != UpdateKind::changes);
  if (kind != UpdateKind::changes) {
    out.flag(kind == UpdateKind::removal);
  }
}

UpdateKind read_kind(BitReader& in) {
  if (in.take(1) == 0) {
    return UpdateKind::changes;
  }
  return in.take(1) == 0 ? UpdateKind::snapshot : UpdateKind::removal;
}

}  // namespace tactus::detail
