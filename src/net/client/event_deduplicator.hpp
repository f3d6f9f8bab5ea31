#pragma once

#include <cstdint>
#include <vector>

#include "playback/events/event_record.hpp"

namespace tactus::detail {

/// The cosmetic events of one entity that a client has had. Those may fire before the server has
/// confirmed them, and a late change must not repeat one.
class EventDeduplicator {
 public:
  /// A late change is run again from no more than this many ticks ago.
  static constexpr Tick reach = 256;

  /// Returns false if it has had it already.
  bool record(const EventRecord& record, Tick now);

 private:
  struct DeliveredEvent {
    std::uint64_t identity = 0;
    Tick tick = 0;
    std::uint32_t controller = 0;
  };

  void prune(Tick now);

  std::vector<DeliveredEvent> delivered_;
  std::size_t prune_at_ = 0;
};

}  // namespace tactus::detail
