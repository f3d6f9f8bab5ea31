#include "net/wire/client_packet.hpp"

#include "net/wire/finer_bits.hpp"

namespace tactus::detail {
namespace {

/// The commands that can be asked for, in the order of their codes.
constexpr std::array<Command, 7> requestable{Play(), Queue(), Trigger(), Stop(),
                                             Seek(), Pause(), Resume()};

std::size_t code_of(const Command& command) {
  const auto found = std::ranges::find(requestable, command.index(), &Command::index);
  return static_cast<std::size_t>(found - requestable.begin());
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
  bits.require(code < requestable.size());
  if constexpr (Bits::reads) {
    command = requestable[bits.ok() ? code : 0];
  }
  if (auto* play = std::get_if<Play>(&command)) {
    cue(play->cue);
    bits.flag(play->freeze_outgoing);
  } else if (auto* queue = std::get_if<Queue>(&command)) {
    cue(queue->cue);
  } else if (auto* stop = std::get_if<Stop>(&command)) {
    bits.optional(stop->blend, fixed);
    bits.flag(stop->reset);
  } else if (auto* seek = std::get_if<Seek>(&command)) {
    fixed(seek->position);
    bits.flag(seek->events);
  }
}

template <typename Bits, typename Field>
void transfer_handle(Bits& bits, Field& handle) {
  bits.number(handle.index);
  bits.number(handle.generation);
}

template <typename Bits, typename Field>
void transfer_request(Bits& bits, Field& request) {
  transfer_handle(bits, request.entity);
  transfer_tick(bits, request.tick);
  bits.number(request.controller);
  bits.text(request.name);
  transfer_command(bits, request.command);
}

/// As its difference from another, which may be more or less.
template <typename Bits, typename Field>
void transfer_near(Bits& bits, Field& value, std::int64_t other, std::int64_t low) {
  std::int64_t difference = static_cast<std::int64_t>(value) - other;
  bits.integer(difference);
  bits.require(difference >= low - other && difference <= limits::tick - other);
  if constexpr (Bits::reads) {
    value = static_cast<Field>(bits.ok() ? other + difference : 0);
  }
}

/// `before` is the input before it in the packet, which is likely to be much the same.
template <typename Bits, typename Field>
void transfer_input(Bits& bits, Field& input, const WireInput& before) {
  const auto serial_before = static_cast<std::int64_t>(before.serial);
  transfer_near(bits, input.serial, serial_before + 1, serial_before + 1);
  transfer_near(bits, input.after_requests, static_cast<std::int64_t>(before.after_requests), 0);
  transfer_near(bits, input.tick, before.tick, -limits::tick);
  transfer_handle(bits, input.entity);
  bits.flag(input.is_repeat);
  bits.bits(input.kind, 3);
  bits.number(input.index);
  if (input.kind == Input::Kind::parameter) {
    bits.bits(input.size, 3);
  }
  bits.require(input.kind <= Input::Kind::variable && input.size != 0 &&
               input.size <= input.values.size());
  for (std::size_t axis = 0; axis < input.size && bits.ok(); ++axis) {
    bits.fixed(input.values[axis]);
  }
  if (input.kind == Input::Kind::variable) {
    transfer_finer_bits(bits, input.finer_bits);
  }
}

template <typename Bits, typename Field>
void transfer_predictions(Bits& bits, Field& predictions) {
  bits.number(predictions.answered, highest_count);
  bits.list(predictions.requests, max_requests, [&](auto& one) { transfer_request(bits, one); });
  WireInput before;
  bits.list(predictions.inputs, max_inputs_in_packet, [&](auto& input) {
    transfer_input(bits, input, before);
    before = input;
  });
}

template <typename Bits, typename Field>
void transfer_packet(Bits& bits, Field& packet) {
  bits.optional(packet.hello, [&](auto& handshake) { transfer_handshake(bits, handshake); });
  if (packet.hello && packet.hello->protocol != protocol_version) {
    return;
  }
  bits.optional(packet.acknowledgement, [&](auto& acknowledgement) {
    bits.bits(acknowledgement.newest_packet, Acknowledgement::low_bits);
    bits.number(acknowledgement.missing);
    bits.bits(acknowledgement.segments, Acknowledgement::low_bits);
  });
  bits.optional(packet.ping, [&](auto& ping) { bits.bits(ping, 8); });
  bits.optional(packet.resync, [&](auto& buckets) { bits.bits(buckets, bucket_count); });
  bits.flag(packet.wants_restart);
  bits.flag(packet.is_full);
  bits.optional(packet.predictions, [&](auto& given) { transfer_predictions(bits, given); });
}

}  // namespace

std::vector<std::string> predicted_controllers_of(const NetPolicy& policy) {
  std::vector<std::string> names;
  for (const auto& [name, authority] : policy.controllers) {
    if (authority == Authority::predicted) {
      names.push_back(name);
    }
  }
  return names;
}

std::optional<WireRequest> WireRequest::of(const Command& command) {
  const auto* play = std::get_if<Play>(&command);
  if (code_of(command) == requestable.size() ||
      (play != nullptr && (play->start || !play->captures.empty()))) {
    return std::nullopt;
  }
  WireRequest request{.command = command};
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

std::optional<WireInput> WireInput::of(const Command& command) {
  if (const auto* weight = std::get_if<SetWeight>(&command)) {
    return WireInput{.kind = Input::Kind::weight, .values = {weight->weight}};
  }
  if (const auto* rate = std::get_if<SetRate>(&command)) {
    return WireInput{.kind = Input::Kind::rate, .values = {rate->rate}};
  }
  if (const auto* speed = std::get_if<SetSpeed>(&command)) {
    return WireInput{.kind = Input::Kind::speed, .values = {speed->speed}};
  }
  if (const auto* seek = std::get_if<Seek>(&command); seek != nullptr && !seek->events) {
    return WireInput{.kind = Input::Kind::position, .values = {seek->position}};
  }
  return std::nullopt;
}

Command WireInput::command() const {
  switch (kind) {
    case Input::Kind::weight:
      return SetWeight{values[0]};
    case Input::Kind::rate:
      return SetRate{values[0]};
    case Input::Kind::speed:
      return SetSpeed{values[0]};
    default:
      return Seek{values[0]};
  }
}

std::size_t WireInput::bit_count() const {
  // For its differences from the one before, which is seldom far.
  constexpr std::size_t difference_bits = 32;
  BitWriter bits;
  transfer_input(bits, *this, {serial, after_requests, entity, tick});
  return bits.bit_count() + difference_bits;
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

}  // namespace tactus::detail
