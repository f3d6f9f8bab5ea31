#include "net/server/send_rate.hpp"

#include <algorithm>
#include <bit>

#include "tactus/net/policy.hpp"

namespace tactus::detail {
namespace {

constexpr Fixed least_rate = 16;

/// What may be on the way over a link of which nothing is known.
constexpr std::size_t least_window = 8 * max_packet_bytes;

/// Loss alone does not take the rate below this, since a link may lose packets for other reasons.
constexpr Fixed least_rate_for_loss = 64;

/// Until a link has shown a capacity, this much loss is taken to be its own.
constexpr Fixed tolerated_loss = Fixed::ratio(1, 10);
constexpr int max_fates = 32;

/// A queue is drained over about this many ticks.
constexpr Tick drain_ticks = 30;

// A cut for loss is judged within this many ticks and a timeout, or sooner if so many are lost.
constexpr Tick longest_trial = 60;
constexpr int telling_losses = 4;

// After a cut, the rate starts at this share of the capacity, and is back to all of it after this
// many ticks. It grows as the square of the time, and at the last share it forgets the capacity.
constexpr Fixed share_after_cut = Fixed::ratio(9, 10);
constexpr Tick ticks_to_capacity = 100;
constexpr Fixed share_to_forget = Fixed::ratio(3, 2);

}  // namespace

SendRate::SendRate(std::size_t max_bytes_per_tick)
    : max_rate_(max_bytes_per_tick), rate_(std::min(max_bytes_per_tick, max_packet_bytes)) {}

Fixed SendRate::bytes_per_tick(std::uint64_t bytes_on_the_way) const {
  const Fixed window =
      std::max(3 * proven_rate_ * (meter_.base_round_trip() + 4), Fixed(least_window));
  return Fixed(bytes_on_the_way) < window ? rate_ : std::min(rate_, 2 * least_rate);
}

void SendRate::note_delivery(Tick sent_at, std::size_t bytes, Tick now) {
  meter_.note_delivery(sent_at, bytes, now);
}

void SendRate::note_fate(Tick sent_at, bool is_lost) {
  meter_.note_fate(is_lost);
  if (sent_at > fates_after_) {
    fates_ = fates_ << 1 | (is_lost ? 1U : 0U);
    fate_count_ = std::min(fate_count_ + 1, max_fates);
  }
}

void SendRate::forget_fates(Tick now) {
  fates_ = 0;
  fate_count_ = 0;
  fates_after_ = now;
}

int SendRate::lost_count() const {
  return std::popcount(fates_);
}

bool SendRate::has_loss_risen() const {
  const Fixed usual = capacity_ ? usual_loss_ : std::max(usual_loss_, tolerated_loss);

  // By more than chance would explain: two packets, and about two standard deviations.
  const Fixed excess = lost_count() - usual * fate_count_ - 2;
  return excess > 0 && excess * excess > 4 * usual * (1 - usual) * fate_count_;
}

void SendRate::end_tick(bool was_limited, Tick now) {
  const std::optional<Fixed> delivered = meter_.delivery_rate();
  usual_loss_ = std::min(usual_loss_, meter_.loss() + tolerated_loss);

  proven_rate_ = std::max(proven_rate_, delivered.value_or(0) / (1 - usual_loss_));

  // So little traffic is not the cause of anything.
  const bool is_trickle = !delivered || (!cut_ && !was_limited && *delivered < 2 * least_rate);
  if (cut_ && cut_->queue == 0) {
    judge_cut_for_loss(*cut_, now);
  } else if (!is_trickle && meter_.queue() != 0) {
    drain_queue(*delivered, now);
  } else if (cut_) {
    end_cut(*cut_, true, now);
  } else if (!is_trickle && has_loss_risen()) {
    cut_for_loss(*delivered, now);
  } else if (was_limited) {
    grow(delivered);
  }
  rate_ = std::min(std::max(rate_, least_rate), max_rate_);
}

void SendRate::drain_queue(Fixed delivered, Tick now) {
  const Tick queue = meter_.queue();
  RateCut& cut = cut_ ? *cut_ : cut_.emplace(RateCut{now, rate_});
  if (queue > cut.queue) {
    // The link is surely busy, so it is delivering all that it can.
    cut = {now, cut.rate_before, std::min(delivered / (1 - usual_loss_), cut.rate_before), queue};
  }
  if (queue + 1 >= cut.queue && now - cut.tick > drain_ticks + 2 * meter_.round_trip()) {
    meter_.accept_round_trip();
    end_cut(cut, false, now);
    return;
  }
  const Fixed drain = std::min(Fixed::ratio(queue, drain_ticks), Fixed::ratio(1, 2));
  rate_ = std::min(cut.capacity, delivered) * (1 - drain);
}

void SendRate::cut_for_loss(Fixed delivered, Tick now) {
  cut_ = {now, rate_, std::min(delivered, rate_), 0, Fixed::ratio(lost_count(), fate_count_)};
  rate_ = std::min(rate_, std::max(delivered * share_after_cut, least_rate_for_loss));
  forget_fates(now);
}

void SendRate::judge_cut_for_loss(RateCut& cut, Tick now) {
  const Fixed loss = fate_count_ != 0 ? Fixed::ratio(lost_count(), fate_count_) : cut.loss;
  const bool has_helped = loss < cut.loss / 2;
  const bool is_clear = fate_count_ == max_fates || (!has_helped && lost_count() >= telling_losses);
  if (!is_clear && now - cut.tick < longest_trial + meter_.timeout()) {
    return;
  }
  usual_loss_ = std::min(has_helped ? loss : (loss + cut.loss) / 2, Fixed::ratio(9, 10));
  cut.capacity = cut.capacity / (1 - usual_loss_);
  end_cut(cut, has_helped, now);
}

void SendRate::end_cut(RateCut cut, bool has_helped, Tick now) {
  const Fixed capacity = std::max(cut.capacity, least_rate);

  // The first loss comes after a few packets, which say little of the capacity.
  const bool is_rough = cut.queue == 0 && !std::exchange(has_cut_for_loss_, true);
  capacity_ = has_helped && !is_rough ? std::optional(capacity) : std::nullopt;
  proven_rate_ = has_helped ? capacity : proven_rate_;
  rate_ = has_helped ? cut.capacity * share_after_cut : cut.rate_before;
  cut_.reset();
  ticks_of_growth_ = 0;
  forget_fates(now);
}

void SendRate::grow(std::optional<Fixed> delivered) {
  if (capacity_) {
    const Fixed time = Fixed::ratio(++ticks_of_growth_, ticks_to_capacity);
    const Fixed share = share_after_cut + (1 - share_after_cut) * time * time;
    rate_ = *capacity_ * share;
    capacity_ = share < share_to_forget ? capacity_ : std::nullopt;
  } else if (delivered) {
    // It doubles in about a round trip, but never gets far ahead of what is known to arrive.
    const Fixed faster = rate_ + rate_ / std::max<Tick>(meter_.round_trip(), 6);
    rate_ = std::max(rate_, std::min(faster, 2 * *delivered / (1 - usual_loss_)));
  }
}

}  // namespace tactus::detail
