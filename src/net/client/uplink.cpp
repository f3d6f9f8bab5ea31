#include "net/client/uplink.hpp"

namespace tactus::detail {
namespace {

// Ticks between pings: until the clock has settled, and then.
constexpr Tick short_ping_interval = 4;
constexpr Tick long_ping_interval = 30;
constexpr std::size_t settling_pings = 8;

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

std::optional<ClientPacket> Uplink::next_packet(
    Fixed local, const ClockSync& clock, const std::optional<Acknowledgement>& acknowledgement) {
  const bool hurries =
      std::exchange(wants_ping_soon_, false) || clock.ping_count() < settling_pings;
  const bool pings =
      !sent_in_ || abs(local - pinged_at_) >= (hurries ? short_ping_interval : long_ping_interval);
  const bool has_news = acknowledgements_due_ > 0 || resync_ != 0 || !predictions_.empty();
  if (sent_in_ == round(local) || (!pings && !has_news)) {
    return std::nullopt;
  }
  sent_in_ = round(local);
  acknowledgements_due_ = std::max(acknowledgements_due_ - 1, 0);
  ClientPacket packet{.hello = acknowledgement ? std::nullopt : std::optional(handshake_),
                      .acknowledgement = acknowledgement};
  if (!predictions_.empty()) {
    packet.predictions = predictions_.next_predictions();
  }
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
