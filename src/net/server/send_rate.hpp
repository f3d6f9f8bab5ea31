#pragma once

#include "net/server/link_meter.hpp"

namespace tactus::detail {

/// Finds how many bytes a tick a link can carry.
///
/// The rate grows while it is keeping something back. A queue, or a rise in loss, cuts it to what
/// is being delivered. If the cut helps, that was the link's capacity, and the rate stays near it
/// for a while. If not, the link has simply become slower or worse, and the cut is taken back.
class SendRate {
 public:
  explicit SendRate(std::size_t max_bytes_per_tick);

  /// It is a trickle while far more is on the way than the link has ever been seen to carry.
  [[nodiscard]] Fixed bytes_per_tick(std::uint64_t bytes_on_the_way) const;
  [[nodiscard]] const LinkMeter& meter() const { return meter_; }

  // As for a LinkMeter.
  void note_delivery(Tick sent_at, std::size_t bytes, Tick now);
  void note_fate(Tick sent_at, bool is_lost);

  /// `was_limited` is whether the rate has kept anything back in this tick.
  void end_tick(bool was_limited, Tick now);

 private:
  /// A cut whose effect is not yet known.
  struct RateCut {
    Tick tick = 0;
    Fixed rate_before;
    Fixed capacity;

    // What it is for: the longest queue since, or else the loss before.
    Tick queue = 0;
    Fixed loss;
  };

  [[nodiscard]] int lost_count() const;
  [[nodiscard]] bool has_loss_risen() const;

  void drain_queue(Fixed delivered, Tick now);
  void cut_for_loss(Fixed delivered, Tick now);
  void judge_cut_for_loss(RateCut& cut, Tick now);
  void end_cut(RateCut cut, bool has_helped, Tick now);
  void forget_fates(Tick now);
  void grow(std::optional<Fixed> delivered);

  LinkMeter meter_;
  Fixed max_rate_;
  Fixed rate_;
  std::optional<RateCut> cut_;
  bool has_cut_for_loss_ = false;

  /// The most that has been delivered in a tick, since the last cut.
  Fixed proven_rate_;

  /// What the last cut found, until the rate has gone well past it.
  std::optional<Fixed> capacity_;
  Tick ticks_of_growth_ = 0;

  /// What the link loses at any rate.
  Fixed usual_loss_;

  /// A bit for each of the last packets that were sent after a tick, set if it was lost.
  std::uint32_t fates_ = 0;
  int fate_count_ = 0;
  std::optional<Tick> fates_after_;
};

}  // namespace tactus::detail
