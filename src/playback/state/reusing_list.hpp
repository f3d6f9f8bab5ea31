#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace tactus::detail {

/// A vector that keeps the items that it drops, so that their own lists keep their capacity.
template <typename Item>
class ReusingList {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Item* begin() { return items_.data(); }
  [[nodiscard]] Item* end() { return begin() + size_; }
  [[nodiscard]] const Item* begin() const { return items_.data(); }
  [[nodiscard]] const Item* end() const { return begin() + size_; }

  /// Items that this adds hold whatever they last held.
  void resize(std::size_t size) {
    if (size > items_.size()) {
      items_.resize(size);
    }
    size_ = size;
  }

  void clear() { size_ = 0; }

  Item& emplace_back() {
    resize(size_ + 1);
    const Item fresh;
    return items_[size_ - 1] = fresh;
  }

  void erase(Item* item) {
    std::rotate(item, item + 1, end());
    --size_;
  }

  ReusingList() = default;
  ReusingList(const ReusingList& other) { *this = other; }
  ReusingList(ReusingList&& other) noexcept { *this = std::move(other); }
  ~ReusingList() = default;

  ReusingList& operator=(const ReusingList& other) {
    if (this != &other) {
      resize(other.size_);
      std::copy(other.begin(), other.end(), begin());
    }
    return *this;
  }

  ReusingList& operator=(ReusingList&& other) noexcept {
    items_.swap(other.items_);
    std::swap(size_, other.size_);
    return *this;
  }

 private:
  std::vector<Item> items_;
  std::size_t size_ = 0;
};

}  // namespace tactus::detail
