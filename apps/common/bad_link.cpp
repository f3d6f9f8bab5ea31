#include "common/bad_link.hpp"

#include <algorithm>

namespace tactus::apps {

void BadLink::send(std::span<const std::byte> packet, double now) {
  constexpr double longest_hold_up = 3;
  if (faults.bytes_per_tick > 0) {
    if (free_at_ > now + faults.longest_wait) {
      return;
    }
    free_at_ = std::max(free_at_, now) + static_cast<double>(packet.size()) / faults.bytes_per_tick;
    now = free_at_;
  }
  for (int copies = random_.chance(faults.duplication) ? 2 : 1; copies > 0; --copies) {
    double delay = faults.latency + faults.jitter * random_.fraction();
    if (random_.chance(faults.reordering)) {
      delay += longest_hold_up * random_.fraction();
    }
    if (!random_.chance(faults.loss)) {
      on_the_way_.emplace(now + delay, Packet(packet.begin(), packet.end()));
    }
  }
}

std::vector<BadLink::Packet> BadLink::take(double now) {
  std::vector<Packet> arrived;
  while (!on_the_way_.empty() && on_the_way_.begin()->first <= now) {
    arrived.push_back(std::move(on_the_way_.extract(on_the_way_.begin()).mapped()));
  }
  return arrived;
}

}  // namespace tactus::apps
