#include "net/server/link_meter.hpp"

#include <algorithm>

namespace tactus::detail {
namespace {

constexpr Tick first_timeout = 20;

/// The loss is that of about this many packets.
constexpr int loss_memory = 128;

// The delivery rate is over at least this many ticks, and this many ticks with deliveries.
constexpr Tick rate_ticks = 16;
constexpr std::size_t least_samples = 4;

/// Packets go a tick's worth at a time, so even an idle link has this much of a queue.
constexpr Tick least_queue = 2;

}  // namespace

void LinkMeter::note_delivery(Tick sent_at, std::size_t bytes, Tick now) {
  const Tick round_trip = now - sent_at;
  const Fixed error = round_trip - mean_round_trip_.value_or(round_trip);
  deviation_ =
      mean_round_trip_ ? deviation_ + (abs(error) - deviation_) / 8 : Fixed(round_trip) / 4;
  base_round_trip_ = mean_round_trip_ ? std::min(base_round_trip_, round_trip) : round_trip;
  mean_round_trip_ = mean_round_trip_.value_or(round_trip) + error / 8;

  if (recent_.empty() || recent_.back().tick != now) {
    if (!recent_.empty()) {
      const Tick before = recent_.back().tick - recent_.back().last_sent_at;
      jitter_ += (std::abs(round_trip - before) - jitter_) / 16;
    }
    recent_.push_back({now, sent_at});
  }
  recent_.back().last_sent_at = std::max(recent_.back().last_sent_at, sent_at);
  recent_.back().bytes += static_cast<std::int64_t>(bytes);
  while (recent_.size() > least_samples && now - recent_[1].tick >= rate_ticks) {
    recent_.pop_front();
  }
}

void LinkMeter::note_fate(bool is_lost) {
  packets_in_loss_ = std::min(packets_in_loss_ + 1, loss_memory);
  loss_ += ((is_lost ? 1 : 0) - loss_) / packets_in_loss_;
}

Tick LinkMeter::timeout() const {
  return mean_round_trip_ ? ceil(*mean_round_trip_ + std::max<Fixed>(3 * deviation_, 1))
                          : first_timeout;
}

std::optional<Fixed> LinkMeter::delivery_rate() const {
  if (recent_.empty() ||
      (recent_.size() < least_samples && recent_.back().tick - recent_.front().tick < rate_ticks)) {
    return std::nullopt;
  }
  // The first only mark the start. Acknowledgements can bunch up, so the longer span counts.
  std::int64_t bytes = -recent_.front().bytes;
  for (const Deliveries& deliveries : recent_) {
    bytes += deliveries.bytes;
  }
  return Fixed::ratio(bytes, std::max(recent_.back().tick - recent_.front().tick,
                                      recent_.back().last_sent_at - recent_.front().last_sent_at));
}

Tick LinkMeter::round_trip() const {
  std::optional<Tick> shortest;
  for (std::size_t back = 1; back <= std::min(least_samples, recent_.size()); ++back) {
    const Deliveries& deliveries = recent_[recent_.size() - back];
    if (back > 2 && recent_.back().tick - deliveries.tick > rate_ticks / 2) {
      break;
    }
    const Tick round_trip = deliveries.tick - deliveries.last_sent_at;
    shortest = std::min(shortest.value_or(round_trip), round_trip);
  }
  return shortest.value_or(0);
}

Tick LinkMeter::queue() const {
  const Tick excess = round_trip() - base_round_trip_;
  return excess > least_queue + 2 * jitter_ ? excess : 0;
}

}  // namespace tactus::detail
