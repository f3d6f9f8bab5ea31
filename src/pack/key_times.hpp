#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "pack/bytes.hpp"
#include "tactus/math/fixed.hpp"

namespace tactus::detail {

/// Evenly spaced moments from `first` to `last`, in raw Fixed ticks.
struct Grid {
  std::int64_t first = 0;
  std::int64_t last = 0;

  /// One fewer than the moments. Zero means that there is no grid.
  std::int64_t steps = 0;

  /// Whether moments are distinct, and the arithmetic below fits 64 bits.
  [[nodiscard]] bool is_usable() const;

  /// Rounded up, which makes step_at() its exact inverse.
  [[nodiscard]] std::int64_t time_of(std::int64_t step) const {
    return first + (step * (last - first) + steps - 1) / steps;
  }

  /// The last moment at or before a time from `first` to `last`.
  [[nodiscard]] std::int64_t step_at(std::int64_t time) const {
    return (time - first) * steps / (last - first);
  }
};

/// When a curve's keys come. Keys on a grid cost a bit for each of its moments, and are found with
/// no search, even if some moments have no key. Others are listed, and found through a table that
/// leaves nothing to search if they are roughly even.
class KeyTimes {
 public:
  KeyTimes() = default;

  /// Raw Fixed ticks, in order. Two equal times make a jump.
  explicit KeyTimes(std::vector<std::int64_t> times);

  /// Bit n of `keyed` is set if moment n has a key. The first and last do.
  KeyTimes(const Grid& grid, std::vector<std::uint64_t> keyed);

  static Result<KeyTimes> read(ByteReader& reader);
  void write(ByteWriter& writer) const;

  [[nodiscard]] bool is_on_grid() const { return grid_.steps != 0; }
  [[nodiscard]] std::size_t size() const { return times_.size(); }
  [[nodiscard]] Fixed operator[](std::size_t key) const { return Fixed::from_raw(times_[key]); }
  [[nodiscard]] Fixed front() const { return Fixed::from_raw(times_.front()); }
  [[nodiscard]] Fixed back() const { return Fixed::from_raw(times_.back()); }

  /// The last key at or before a position, which must not be before the first.
  [[nodiscard]] std::size_t find(Fixed position) const;

  /// The most keys that find() compares a position with.
  [[nodiscard]] std::size_t max_comparisons() const;

 private:
  std::vector<std::int64_t> times_;
  Grid grid_;
  std::vector<std::uint64_t> keyed_;

  /// For each word of `keyed_`, the keys in the words before it.
  std::vector<std::uint32_t> keys_before_;

  /// Without a grid: the keys before each multiple of 2^bucket_bits_ from the first.
  std::vector<std::uint32_t> buckets_;
  int bucket_bits_ = 0;
};

}  // namespace tactus::detail
