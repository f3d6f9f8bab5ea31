#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "playback/history/working_set.hpp"
#include "playback/step/step.hpp"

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
    WakeTimes& times = slots_[slot];
    if (times.present.set_at != now) {
      times.previous = times.present;
    }
    set_present(slot, {now, due});
  }

  /// Lists the slots that are due, in order. Each must then be set again.
  void take_due(Tick tick, std::vector<std::uint32_t>& due);

  /// For a clock that has gone back.
  void rewind(Tick now, std::size_t slot_count);

  void wake_all(Tick now, std::size_t slot_count);

  void add_to(WorkingSet& set) const {
    set.add(slots_);
    set.add(low_bytes_);
  }

 private:
  struct WakeTime {
    Tick set_at = never;
    Tick due = never;
  };

  /// The one before is what a short rewind usually needs.
  struct WakeTimes {
    WakeTime present;
    WakeTime previous;
  };

  void set_present(std::size_t slot, WakeTime time) {
    slots_[slot].present = time;
    low_bytes_[slot] = static_cast<std::uint8_t>(time.due);
    earliest_ = std::min(earliest_, time.due);
  }

  void resize(std::size_t slot_count);

  std::vector<WakeTimes> slots_;

  /// Of each slot's due tick. Searching these is quicker than keeping a queue in order.
  std::vector<std::uint8_t> low_bytes_;
  Tick earliest_ = never;
  std::vector<std::uint32_t> moved_;
};

}  // namespace tactus::detail
