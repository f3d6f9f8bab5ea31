#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "playback/history/working_set.hpp"
#include "tactus/math/fixed.hpp"

namespace tactus::detail {

/// Records in order of their `tick`, which leave from either end. It reuses its memory.
template <typename Record>
class TickLog {
 public:
  [[nodiscard]] std::size_t size() const { return records_.size() - first_; }

  void push(const Record& record) { records_.push_back(record); }

  void add_ends_to(WorkingSet& set) const {
    set.add(records_.data() + first_, std::min<std::size_t>(size(), 2));
    set.add(records_.data() + records_.size(),
            std::min<std::size_t>(records_.capacity() - records_.size(), 2));
  }

  /// The records of a tick. It takes time for each of those and of the later ones.
  [[nodiscard]] std::size_t count_at(Tick tick) const {
    std::size_t count = 0;
    for (std::size_t end = records_.size(); end > first_ && records_[end - 1].tick >= tick; --end) {
      count += records_[end - 1].tick == tick ? 1U : 0U;
    }
    return count;
  }

  /// Removes the records after a tick, and visits them newest first.
  template <typename Visit>
  void take_after(Tick tick, Visit visit) {
    while (size() != 0 && records_.back().tick > tick) {
      take_newest(1, visit);
    }
  }

  /// The same, but it also removes those of the tick after the first `kept`.
  template <typename Visit>
  void take_after(Tick tick, std::size_t kept, Visit visit) {
    take_after(tick, visit);
    if (kept < size()) {
      take_newest(std::max(count_at(tick), kept) - kept, visit);
    }
  }

  template <typename Visit>
  void take_newest(std::size_t count, Visit visit) {
    for (; count != 0; --count) {
      const Record record = records_.back();
      records_.pop_back();
      visit(record);
    }
  }

  /// Removes the records up to and at a tick, and visits them oldest first.
  template <typename Visit>
  void take_through(Tick tick, Visit visit) {
    while (size() != 0 && records_[first_].tick <= tick) {
      visit(records_[first_++]);
    }
    if (first_ > size()) {
      records_.erase(records_.begin(), records_.begin() + static_cast<std::ptrdiff_t>(first_));
      first_ = 0;
    }
  }

  void forget_through(Tick tick) {
    take_through(tick, [](const Record& /*record*/) {});
  }

  /// Drops the records for which keep(record) is false. It may change them.
  template <typename Keep>
  void keep_if(Keep keep) {
    std::size_t kept = first_;
    for (std::size_t index = first_; index < records_.size(); ++index) {
      if (keep(records_[index])) {
        records_[kept++] = records_[index];
      }
    }
    records_.resize(kept);
  }

 private:
  std::vector<Record> records_;
  std::size_t first_ = 0;
};

}  // namespace tactus::detail
