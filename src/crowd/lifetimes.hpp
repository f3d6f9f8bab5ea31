#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "playback/world/dirty_set.hpp"
#include "tactus/math/fixed.hpp"

namespace tactus::detail {

/// The ticks in which each slot's record is true. Groups of slots keep the ticks that all of theirs
/// share, so finding those that have lapsed does not visit the rest.
class Lifetimes {
 public:
  static constexpr std::size_t group_size = 256;

  struct Span {
    Tick from = std::numeric_limits<Tick>::min();
    Tick until = std::numeric_limits<Tick>::max();

    [[nodiscard]] bool covers(Tick tick) const { return tick >= from && tick < until; }

    void narrow_to(const Span& other) {
      from = std::max(from, other.from);
      until = std::min(until, other.until);
    }
  };

  void set(std::uint32_t slot, const Span& span) {
    if (slot >= slots_.size()) {
      groups_.resize(slot / group_size + 1);
      slots_.resize(groups_.size() * group_size);
    }
    slots_[slot] = span;
    groups_[slot / group_size].narrow_to(span);
  }

  /// Marks the slots whose span does not cover the tick, and forgets their spans.
  void find_lapsed(Tick tick, DirtySet& lapsed) {
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      if (groups_[group].covers(tick)) {
        continue;
      }
      groups_[group] = {};
      for (std::size_t slot = group * group_size; slot < (group + 1) * group_size; ++slot) {
        if (!slots_[slot].covers(tick)) {
          lapsed.mark(static_cast<std::uint32_t>(slot));
          slots_[slot] = {};
        }
        groups_[group].narrow_to(slots_[slot]);
      }
    }
  }

 private:
  std::vector<Span> slots_;
  std::vector<Span> groups_;
};

}  // namespace tactus::detail
