#pragma once

#include <cstddef>

namespace tactus::test {

/// All that has gone through operator new in this program.
struct CountedHeap {
  std::size_t allocations = 0;
  std::size_t live_bytes = 0;
};

inline CountedHeap heap;

}  // namespace tactus::test
