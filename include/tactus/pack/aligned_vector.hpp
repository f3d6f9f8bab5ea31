#pragma once

#include <cstddef>
#include <new>
#include <vector>

// Storage for poses. Not public API.
namespace tactus::detail {

template <typename T>
struct CacheLineAllocator {
  using value_type = T;
  static constexpr std::align_val_t alignment{64};

  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), alignment));
  }

  void deallocate(T* values, std::size_t /*count*/) { ::operator delete(values, alignment); }

  friend bool operator==(const CacheLineAllocator&, const CacheLineAllocator&) = default;
};

template <typename T>
using AlignedVector = std::vector<T, CacheLineAllocator<T>>;

struct PoseAccess;

}  // namespace tactus::detail
