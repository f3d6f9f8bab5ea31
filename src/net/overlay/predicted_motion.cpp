#include "net/overlay/predicted_motion.hpp"

#include "playback/blend/travel.hpp"
#include "playback/step/root_motion.hpp"

namespace tactus::detail {
namespace {

/// Rounding alone can make this much, and it is not worth a correction.
bool is_negligible(const Motion& motion) {
  constexpr Fixed most = Fixed::ratio(1, 1000);
  const auto [x, y, z, w] = motion.rotation;
  return std::max({length(motion.position), length(motion.scale), length(Vec3{x, y, z})}) <= most;
}

bool is_at_rest(const MotionTotals& totals) {
  return rounded(totals.before_last_tick) == rounded(totals.total);
}

}  // namespace

FineMotion PredictedMotion::lead_over(const MotionTotals& servers) const {
  return totals_ ? from_one_to(servers.total, totals_->total) : FineMotion();
}

void PredictedMotion::begin(const MotionTotals& servers) {
  totals_ = totals_.value_or(servers);
}

void PredictedMotion::follow(const EntityState& state, Tick now) {
  if (totals_) {
    moving_.state = state;
    moving_.state.motion.assign(1, *totals_);
    moving_.tick = now;
  }
}

void PredictedMotion::advance(const ShadowSimulator& simulator, Tick now, bool is_frozen) {
  if (totals_) {
    moving_.is_frozen = is_frozen;
    std::vector<EventRecord> ignored;
    simulator.advance(moving_, now, {ignored});
    totals_ = totals_at(simulator.library(), moving_.state, now);
  }
}

Motion PredictedMotion::take_back_to(const FineMotion& lead, const MotionTotals& servers) {
  if (!totals_) {
    return {};
  }
  // The last tick's own motion stays as it was.
  const FineMotion total = followed_by(servers.total, lead);
  const FineMotion old_total = std::exchange(totals_->total, total);
  totals_->before_last_tick = followed_by(total, from_one_to(old_total, totals_->before_last_tick));
  return rounded(from_one_to(old_total, total));
}

std::optional<Motion> PredictedMotion::settle(const MotionTotals& servers) {
  if (!totals_) {
    return std::nullopt;
  }
  if (totals_->total == servers.total && totals_->before_last_tick == servers.before_last_tick) {
    totals_.reset();
    return std::nullopt;
  }
  if (!is_at_rest(servers) || !is_at_rest(*totals_)) {
    return std::nullopt;
  }
  if (is_negligible(rounded(lead_over(servers)))) {
    // It becomes this tick's motion, so that a sum of those comes out exact.
    totals_->before_last_tick = std::exchange(totals_->total, servers.total);
    if (is_at_rest(*totals_)) {
      totals_.reset();
    }
    return std::nullopt;
  }
  return take_back_to({}, servers);
}

}  // namespace tactus::detail
