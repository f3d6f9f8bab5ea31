#pragma once

#include <map>

#include "net/client/clock_sync.hpp"
#include "net/client/prediction_outbox.hpp"

namespace tactus::detail {

/// What a client has to send, and when. Times are by its own clock.
class Uplink {
 public:
  explicit Uplink(const Handshake& handshake) : handshake_(handshake) {}

  /// Takes the pong of an accepted packet.
  void take_pong(std::uint8_t pong, Tick server_tick, Fixed local, ClockSync& clock);

  void acknowledge_soon();
  void ask_for_resync(Buckets buckets) { resync_ |= buckets; }

  /// The server has gone quiet while an event waits for its word, so a packet may have been lost.
  void ping_soon() { wants_ping_soon_ = true; }

  [[nodiscard]] PredictionOutbox& predictions() { return predictions_; }

  /// Nothing if it has nothing to send, or has already sent one in this tick.
  std::optional<ClientPacket> next_packet(Fixed local, const ClockSync& clock,
                                          const std::optional<Acknowledgement>& acknowledgement);

 private:
  Handshake handshake_;
  std::optional<Tick> sent_in_;

  /// When each was sent, by its number.
  std::map<std::uint8_t, Fixed> pings_;
  std::uint8_t last_ping_ = 0;
  Fixed pinged_at_;
  bool wants_ping_soon_ = false;

  int acknowledgements_due_ = 0;
  Buckets resync_ = 0;
  PredictionOutbox predictions_;
};

}  // namespace tactus::detail
