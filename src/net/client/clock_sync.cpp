#include "net/client/clock_sync.hpp"

#include <algorithm>
#include <vector>

namespace tactus::detail {
namespace {

constexpr std::size_t max_pings = 48;

/// Over less time than this, jitter would pass for drift.
constexpr Tick least_span_for_drift = 300;
constexpr Fixed max_drift = Fixed::ratio(1, 50);

/// The eye does not notice a clock that is this much fast or slow.
constexpr Fixed gentle_slew = Fixed::ratio(1, 20);
constexpr Fixed hard_slew = Fixed::ratio(1, 2);

/// An error of more ticks than these gets the hard slew, or else a jump or a wait.
constexpr Fixed large_error = 8;
constexpr Fixed max_slewed_error = 60;

}  // namespace

void ClockSync::add_ping(Fixed sent, Fixed returned, Tick server_tick) {
  const Fixed middle = (sent + returned) / 2;
  const Ping ping{middle, server_tick - middle, returned - sent};

  // No delay can explain this much, so one of the clocks has stalled.
  if (!pings_.empty() && abs(ping.offset - offset_at(middle)) > ping.round_trip / 2 + 2) {
    pings_.clear();
  }
  pings_.push_back(ping);
  if (pings_.size() > max_pings) {
    pings_.pop_front();
  }
  fit();
}

void ClockSync::fit() {
  std::vector<Ping> best(pings_.begin(), pings_.end());
  std::reverse(best.begin(), best.end());
  std::ranges::stable_sort(best, {}, &Ping::round_trip);
  best.resize((best.size() + 1) / 2);

  const Ping first = best.front();
  Fixed time_sum;
  Fixed offset_sum;
  for (const Ping& ping : best) {
    time_sum += ping.at - first.at;
    offset_sum += ping.offset - first.offset;
  }
  center_ = first.at + time_sum / best.size();
  offset_ = first.offset + offset_sum / best.size();

  Fixed spread;
  Fixed lean;
  for (const Ping& ping : best) {
    spread += (ping.at - center_) * (ping.at - center_);
    lean += (ping.at - center_) * (ping.offset - offset_);
  }
  const auto [earliest, latest] = std::ranges::minmax(best, {}, &Ping::at);
  const Fixed limit = max_drift * drift_scale;
  drift_ = latest.at - earliest.at < least_span_for_drift
               ? 0
               : std::clamp(lean * drift_scale / spread, -limit, limit);
}

Fixed ClockSync::read(Fixed local) {
  const Fixed wanted = local + offset_at(local);
  const Fixed elapsed = std::max<Fixed>(local - last_local_.value_or(local), 0);
  const Fixed error = wanted - (last_reading_ + elapsed);
  if (!last_local_ || error > max_slewed_error) {
    last_reading_ = wanted;
  } else if (error >= -max_slewed_error) {
    const Fixed most = elapsed * (abs(error) > large_error ? hard_slew : gentle_slew);
    last_reading_ += elapsed + std::clamp(error, -most, most);
  }
  last_local_ = local;
  return last_reading_;
}

}  // namespace tactus::detail
