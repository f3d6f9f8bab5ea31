#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>

#include "tactus/math/fixed.hpp"

namespace tactus::detail {

/// What acknowledgements show of a link. Times are in ticks.
class LinkMeter {
 public:
  void note_delivery(Tick sent_at, std::size_t bytes, Tick now);

  /// Call for each packet, in the order that they were sent.
  void note_fate(bool is_lost);

  /// The share of recent packets that were lost.
  [[nodiscard]] Fixed loss() const { return loss_; }

  /// After this long, a packet that has not been acknowledged counts as lost.
  [[nodiscard]] Tick timeout() const;

  /// The bytes that have lately arrived in each tick. Nothing until a few packets have.
  [[nodiscard]] std::optional<Fixed> delivery_rate() const;

  /// The shortest of the last few round trips, and of all.
  [[nodiscard]] Tick round_trip() const;
  [[nodiscard]] Tick base_round_trip() const { return base_round_trip_; }

  /// How much of the present one is spent in a queue. It is zero if jitter could explain it.
  [[nodiscard]] Tick queue() const;

  /// The route has changed, so the present round trip has no queue in it.
  void accept_round_trip() { base_round_trip_ = round_trip(); }

 private:
  /// The packets that were acknowledged in one tick.
  struct Deliveries {
    Tick tick = 0;
    Tick last_sent_at = 0;
    std::int64_t bytes = 0;
  };

  std::deque<Deliveries> recent_;

  Tick base_round_trip_ = 0;

  /// How much one round trip differs from the last, which a growing queue hardly adds to.
  Fixed jitter_;

  // Smoothed as in TCP.
  std::optional<Fixed> mean_round_trip_;
  Fixed deviation_;

  /// A new link counts as having delivered a few.
  int packets_in_loss_ = 16;
  Fixed loss_;
};

}  // namespace tactus::detail
