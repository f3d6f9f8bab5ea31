#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <type_traits>
#include <vector>

#include "tactus/math/compiler.hpp"

namespace tactus::detail {

/// A list that takes no memory from the heap until it has more than `Room` items.
template <typename Item, std::size_t Room>
class SmallVector {
  static_assert(std::is_trivially_copyable_v<Item>);

 public:
  // Not `= default`, which could clear the room, and that takes as long as a pose.
  SmallVector() {}
  SmallVector(const SmallVector&) = delete;
  SmallVector& operator=(const SmallVector&) = delete;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Item* begin() const { return items_; }
  [[nodiscard]] Item* end() const { return items_ + size_; }
  Item& operator[](std::size_t index) const { return items_[index]; }

  void clear() { size_ = 0; }
  void shrink_to(const Item* new_end) { size_ = static_cast<std::size_t>(new_end - items_); }

  template <typename Argument>
  Item& add(const Argument& argument) {
    if (size_ == capacity_) [[unlikely]] {
      grow();
    }
    return *new (items_ + size_++) Item(argument);
  }

  /// For a large item, which would be slow to copy just after it was made.
  template <typename... Fields>
  Item& emplace(const Fields&... fields) {
    if (size_ == capacity_) [[unlikely]] {
      grow();
    }
    return *new (items_ + size_++) Item{fields...};
  }

 private:
  TACTUS_NOINLINE void grow() {
    std::vector<Item> larger(begin(), end());
    larger.resize(capacity_ *= 2);
    heap_.swap(larger);
    items_ = heap_.data();
  }

  alignas(Item) std::array<std::byte, Room * sizeof(Item)> room_;
  std::vector<Item> heap_;
  Item* items_ = reinterpret_cast<Item*>(room_.data());
  std::size_t size_ = 0;
  std::size_t capacity_ = Room;
};

}  // namespace tactus::detail
