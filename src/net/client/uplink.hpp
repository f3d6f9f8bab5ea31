#pragma once

#include <deque>
#include <map>

#include "net/client/clock_sync.hpp"
#include "net/wire/packets.hpp"

namespace tactus::detail {

/// What a client has to send, and when. Times are by its own clock.
class Uplink {
 public:
  explicit Uplink(const Handshake& handshake) : handshake_(handshake) {}

  /// Takes the pong of an accepted packet.
  void take_pong(std::uint8_t pong, Tick server_tick, Fixed local, ClockSync& clock);

  void acknowledge_soon();
  void ask_for_resync(Buckets buckets) { resync_ |= buckets; }

  /// Fails if too many are waiting for their answers, or it is too long.
  [[nodiscard]] Result<void> check_room(const WireRequest& request) const;

  [[nodiscard]] std::uint64_t next_request() const { return answered_ + requests_.size(); }
  void add_request(WireRequest request) { requests_.push_back(std::move(request)); }

  /// The key of a request's entity, if this is the answer that is awaited next.
  std::optional<Key> take_answer(std::uint64_t request);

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

  int acknowledgements_due_ = 0;
  Buckets resync_ = 0;
  std::deque<WireRequest> requests_;
  std::uint64_t answered_ = 0;
};

}  // namespace tactus::detail
