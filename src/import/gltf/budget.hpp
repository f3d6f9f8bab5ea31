#pragma once

#include <algorithm>
#include <cstdint>

#include "tactus/io/input_error.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail::gltf {

/// Counts numbers about to be made. A file can refer to the same data again and again, or declare
/// billions of zeros, so the total is held in proportion to the file's size.
class Budget {
 public:
  explicit Budget(std::uint64_t file_bytes)
      : allowance_(std::min<std::uint64_t>(
            limits::numbers_for_any_file + limits::numbers_per_file_byte * file_bytes,
            limits::numbers_per_file)) {}

  /// Multiply a file's counts in 64 bits. What this accepts fits in a size_t.
  void spend(std::uint64_t numbers) {
    spent_ += std::min(numbers, allowance_ + 1);
    check();
  }

  void spend_bytes(std::uint64_t bytes) { spend(bytes / sizeof(double)); }

  [[nodiscard]] std::uint64_t left() const { return allowance_ - std::min(spent_, allowance_); }

  /// Once it has refused, it always does.
  void check() const {
    if (spent_ > allowance_) {
      refuse("the file would unpack to more than ", allowance_,
             " numbers, the limit for one of its size");
    }
  }

 private:
  std::uint64_t allowance_;
  std::uint64_t spent_ = 0;
};

}  // namespace tactus::detail::gltf
