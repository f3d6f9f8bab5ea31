#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace tactus::detail {

/// The slots of a World that have changed since its reader last took them, each listed once.
class DirtySet {
 public:
  void mark(std::uint32_t slot) {
    if (slot >= is_marked_.size()) {
      is_marked_.resize(slot + 1);
    }
    if (!is_marked_[slot]) {
      is_marked_[slot] = true;
      marked_.push_back(slot);
    }
  }

  /// `slots` is replaced, and its capacity is used again.
  void take(std::vector<std::uint32_t>& slots) {
    slots.clear();
    std::swap(slots, marked_);
    for (const std::uint32_t slot : slots) {
      is_marked_[slot] = false;
    }
  }

 private:
  std::vector<bool> is_marked_;
  std::vector<std::uint32_t> marked_;
};

}  // namespace tactus::detail
