#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "pack/tracks.hpp"

namespace tactus::detail {

/// The raw times of a clip's events, and after them times that never come.
class EventTimes {
 public:
  EventTimes() : EventTimes(std::span<const EventKey>()) {}

  explicit EventTimes(std::span<const EventKey> keys)
      : times_(std::max(keys.size() + 1, few), std::numeric_limits<std::int64_t>::max()) {
    std::ranges::transform(keys, times_.begin(),
                           [](const EventKey& key) { return key.time.raw(); });
  }

  [[nodiscard]] std::int64_t operator[](std::uint32_t key) const { return times_[key]; }

  /// The keys at or before a time, which must be one that can come.
  [[nodiscard]] std::uint32_t count_through(std::int64_t time) const {
    if (times_.size() > few) {
      return static_cast<std::uint32_t>(std::ranges::upper_bound(times_, time) - times_.begin());
    }
    std::uint32_t count = 0;
    for (std::size_t key = 0; key < few; ++key) {
      count += times_[key] <= time ? 1U : 0U;
    }
    return count;
  }

 private:
  /// Most clips have fewer keys than this, and counting those has no branch to mispredict.
  static constexpr std::size_t few = 6;

  std::vector<std::int64_t> times_;
};

}  // namespace tactus::detail
