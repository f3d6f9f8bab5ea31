#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "common/random.hpp"

namespace tactus::apps {

/// Times are in ticks.
struct LinkFaults {
  double latency = 0;

  /// The most that is added to a packet's latency.
  double jitter = 0;

  // The chances for each packet.
  double loss = 0;
  double duplication = 0;

  /// Of being held up for as long as three ticks more.
  double reordering = 0;

  /// Zero for no limit. Packets wait for their turn, and are dropped if the wait is too long.
  double bytes_per_tick = 0;
  double longest_wait = 12;
};

/// One direction of a network, in memory.
class BadLink {
 public:
  using Packet = std::vector<std::byte>;

  BadLink(const LinkFaults& given, std::uint64_t seed) : faults(given), random_(seed) {}

  void send(std::span<const std::byte> packet, double now);

  /// Those that have come by now.
  std::vector<Packet> take(double now);

  LinkFaults faults;

 private:
  Random random_;
  double free_at_ = 0;
  std::multimap<double, Packet> on_the_way_;
};

}  // namespace tactus::apps
