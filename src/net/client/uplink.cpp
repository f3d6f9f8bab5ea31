#include "net/client/uplink.hpp"

namespace tactus::detail {
namespace {

/// So that all that may be waiting fit one packet with the rest.
constexpr std::size_t room_for_requests = (max_packet_bytes - 100) * 8;

/// Ticks between pings: until the clock has settled, and then.
Tick ping_interval(const ClockSync& clock) {
  constexpr std::size_t settling_pings = 8;
  return clock.ping_count() < settling_pings ? 4 : 30;
}

}  // namespace

void Uplink::take_pong(std::uint8_t pong, Tick server_tick, Fixed local, ClockSync& clock) {
  if (const auto ping = pings_.extract(pong); ping && ping.mapped() <= local) {
    clock.add_ping(ping.mapped(), local, server_tick);
  }
}

void Uplink::acknowledge_soon() {
  // Twice, or the loss of one would have the server send it all again.
  acknowledgements_due_ = 2;
}

Result<void> Uplink::check_room(const WireRequest& request) const {
  std::size_t bits = request.bit_count();
  for (const WireRequest& other : requests_) {
    bits += other.bit_count();
  }
  if (requests_.size() == max_requests || bits > room_for_requests) {
    return fail("the predictions that are waiting for the server fill a packet, or number " +
                std::to_string(max_requests));
  }
  return {};
}

std::optional<Key> Uplink::take_answer(std::uint64_t request) {
  acknowledge_soon();
  if (request != answered_ || requests_.empty()) {
    return std::nullopt;
  }
  const Key key = requests_.front().key;
  requests_.pop_front();
  ++answered_;
  return key;
}

std::optional<ClientPacket> Uplink::next_packet(
    Fixed local, const ClockSync& clock, const std::optional<Acknowledgement>& acknowledgement) {
  const bool pings = !sent_in_ || abs(local - pinged_at_) >= ping_interval(clock);
  const bool has_news = acknowledgements_due_ > 0 || resync_ != 0 || !requests_.empty();
  if (sent_in_ == round(local) || (!pings && !has_news)) {
    return std::nullopt;
  }
  sent_in_ = round(local);
  acknowledgements_due_ = std::max(acknowledgements_due_ - 1, 0);
  ClientPacket packet{.hello = acknowledgement ? std::nullopt : std::optional(handshake_),
                      .acknowledgement = acknowledgement,
                      .answered = answered_,
                      .requests = {requests_.begin(), requests_.end()}};
  if (pings) {
    packet.ping = ++last_ping_;
    pings_[last_ping_] = local;
    pinged_at_ = local;
  }
  if (resync_ != 0) {
    packet.resync = std::exchange(resync_, 0);
  }
  return packet;
}

}  // namespace tactus::detail
