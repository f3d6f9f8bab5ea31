#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace tactus {

/// Memory that some work will read, to be fetched into the cache ahead of it. It is only a hint:
/// what it lists may have been freed, and what does not fit is left out.
class PrefetchList {
 public:
  void clear() { count_ = 0; }

  void add(const void* start, std::size_t size) {
    if (count_ < runs_.size() && start != nullptr) {
      runs_[count_++] = {reinterpret_cast<std::uintptr_t>(start), size};
    }
  }

  /// Up to, but not including, a later part of the same object.
  void add_between(const void* start, const void* end) {
    add(start, reinterpret_cast<std::uintptr_t>(end) - reinterpret_cast<std::uintptr_t>(start));
  }

  template <typename Item>
  void add(const std::vector<Item>& items) {
    add(items.data(), std::span(items).size_bytes());
  }

  void prefetch() const {
    constexpr std::size_t line = 64;
    constexpr std::size_t max_bytes = 32 * line;
    for (const auto& [start, size] : std::span(runs_).first(count_)) {
      const std::uintptr_t end = start + std::min(size, max_bytes);
      for (std::uintptr_t address = start - start % line; address < end; address += line) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer to freed memory cannot be added to.
        __builtin_prefetch(reinterpret_cast<const void*>(address), 0, 2);

        // Or else GCC sees a loop with no effect, and removes it.
        __asm__ volatile("");
      }
    }
  }

 private:
  struct Run {
    std::uintptr_t start = 0;
    std::size_t size = 0;
  };

  std::size_t count_ = 0;
  std::array<Run, 19> runs_;
};

}  // namespace tactus
