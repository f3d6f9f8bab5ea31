#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "playback/step/step.hpp"
#include "playback/world/prefetch_list.hpp"

namespace tactus::detail {

/// When each slot next needs a tick. It is derived from the states, and waking early is harmless.
class Schedule {
 public:
  /// No slot is due before this. The clock must not pass it.
  [[nodiscard]] Tick earliest() const { return earliest_; }

  /// `due` must be after `now`.
  void set(std::size_t slot, Tick now, Tick due) {
    if (slot >= slots_.size()) {
      resize(slot + 1);
    }
    Alarms& alarms = slots_[slot];
    if (alarms.present.set_at != now) {
      alarms.previous = alarms.present;
    }
    arm(slot, {now, due});
  }

  /// Lists the slots that are due, in order. Each must then be set again.
  void take_due(Tick tick, std::vector<std::uint32_t>& due);

  /// For a clock that has gone back.
  void rewind(Tick now, std::size_t slot_count);

  void wake_all(Tick now, std::size_t slot_count);

  void add_prefetches(PrefetchList& prefetches) const {
    prefetches.add(slots_);
    prefetches.add(low_bytes_);
    prefetches.add(moved_);
  }

 private:
  struct Alarm {
    Tick set_at = never;
    Tick due = never;
  };

  /// The one before is what a short rewind usually needs.
  struct Alarms {
    Alarm present;
    Alarm previous;
  };

  void arm(std::size_t slot, Alarm alarm) {
    slots_[slot].present = alarm;
    low_bytes_[slot] = static_cast<std::uint8_t>(alarm.due);
    earliest_ = std::min(earliest_, alarm.due);
  }

  void resize(std::size_t slot_count);

  std::vector<Alarms> slots_;

  /// Of each slot's due tick. Searching these is quicker than keeping a queue in order.
  std::vector<std::uint8_t> low_bytes_;
  Tick earliest_ = never;
  std::vector<std::uint32_t> moved_;
};

}  // namespace tactus::detail
