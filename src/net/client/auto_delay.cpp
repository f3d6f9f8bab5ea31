#include "net/client/auto_delay.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

namespace tactus::detail {
namespace {

constexpr std::size_t max_arrivals = 128;
constexpr Tick memory_ticks = 240;

/// One packet in this many may be late.
constexpr std::size_t packets_for_a_late_one = 32;

/// It falls only after it has been too long for this many ticks, so that it does not hunt.
constexpr Tick ticks_before_falling = 120;

/// The eye does not notice the first. The second is for a delay that is this many ticks out.
constexpr Fixed gentle_change = Fixed::ratio(1, 20);
constexpr Fixed quick_change = Fixed::ratio(1, 4);
constexpr Tick large_difference = 4;

}  // namespace

void AutoDelay::note_arrival(Tick server_tick, Fixed local) {
  while (!arrivals_.empty() &&
         (arrivals_.size() == max_arrivals || abs(local - arrivals_.front().at) > memory_ticks)) {
    arrivals_.pop_front();
  }
  arrivals_.push_back({local, local - server_tick});

  std::array<Fixed, max_arrivals> offsets{};
  Fixed* end = std::ranges::transform(arrivals_, offsets.data(), &Arrival::offset).out;
  Fixed* chosen = offsets.data() + arrivals_.size() / packets_for_a_late_one;
  std::nth_element(offsets.data(), chosen, end, std::greater());
  offset_ = *chosen;
}

Tick AutoDelay::needed(Fixed local, Fixed server_time) const {
  // The estimate of the server's clock wanders a little, which must not add a whole tick.
  constexpr Fixed tolerance = Fixed::ratio(1, 4);
  const Fixed latency = offset_ + (server_time - local);
  const bool is_lossy = lost_at_ && abs(local - *lost_at_) < memory_ticks;

  // One tick is for a packet that comes just after an update.
  return std::max<Tick>(ceil(latency - tolerance), 0) + 1 + (is_lossy ? 1 : 0);
}

Fixed AutoDelay::read(Fixed local, Fixed server_time) {
  const Tick wanted = needed(local, server_time);
  if (wanted >= target_ || abs(local - needed_at_) > ticks_before_falling) {
    target_ = wanted;
    needed_at_ = local;
  }
  if (const std::optional<Fixed> before = std::exchange(read_at_, local)) {
    const Fixed difference = target_ - delay_;
    const Fixed most = std::max<Fixed>(local - *before, 0) *
                       (abs(difference) > large_difference ? quick_change : gentle_change);
    delay_ += std::clamp(difference, -most, most);
  } else {
    delay_ = target_;
  }
  return delay_;
}

}  // namespace tactus::detail
