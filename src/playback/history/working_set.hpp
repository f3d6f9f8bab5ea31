#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>

namespace tactus::detail {

/// Collects the memory for World::working_set(). What does not fit is left out.
class WorkingSet {
 public:
  using Spans = std::array<std::span<const std::byte>, 24>;

  template <typename Item>
  void add(const Item* first, std::size_t count) {
    if (count != 0 && count_ < spans_.size()) {
      spans_[count_++] = std::as_bytes(std::span(first, count));
    }
  }

  template <typename List>
  void add(const List& list) {
    add(std::to_address(list.begin()), list.size());
  }

  [[nodiscard]] const Spans& spans() const { return spans_; }

 private:
  Spans spans_;
  std::size_t count_ = 0;
};

}  // namespace tactus::detail
