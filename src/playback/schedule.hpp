#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "playback/step.hpp"

namespace tactus::detail {

/// When each slot next needs a tick. It is derived from the states, and waking early is harmless.
class Schedule {
 public:
  /// No slot is due before this.
  [[nodiscard]] Tick earliest() const { return earliest_; }

  void set(std::size_t slot, Tick now, Tick due) {
    if (slot >= due_.size()) {
      due_.resize(slot + 1, never);
      set_at_.resize(slot + 1);
    }
    due_[slot] = due;
    set_at_[slot] = now;
    earliest_ = std::min(earliest_, due);
  }

  /// Lists the slots that are due, in order. Each must then be set again.
  void take_due(Tick tick, std::vector<std::uint32_t>& slots) {
    slots.clear();
    Tick earliest = never;
    for (std::uint32_t slot = 0; slot < due_.size(); ++slot) {
      if (due_[slot] <= tick) {
        slots.push_back(slot);
      } else {
        earliest = std::min(earliest, due_[slot]);
      }
    }
    earliest_ = earliest;
  }

  /// Wakes, in the next tick, each slot that was set after the one that the clock has gone back to.
  void rewind(Tick now, std::size_t slot_count) {
    due_.resize(slot_count);
    set_at_.resize(slot_count);
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
      if (set_at_[slot] > now) {
        set(slot, now, now + 1);
      }
    }
  }

  void wake_all(Tick now, std::size_t slot_count) {
    due_.assign(slot_count, now + 1);
    set_at_.assign(slot_count, now);
    earliest_ = now + 1;
  }

 private:
  std::vector<Tick> due_;
  std::vector<Tick> set_at_;
  Tick earliest_ = never;
};

}  // namespace tactus::detail
