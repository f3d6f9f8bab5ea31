#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "pack/layout.hpp"
#include "tactus/math/fixed.hpp"

namespace tactus::detail {

/// A moment in a clip: two frames, and how far along from one to the other, in `share_bits`.
struct Moment {
  std::size_t frame = 0;
  std::size_t next_frame = 0;
  std::int32_t fraction = 0;

  /// The same in `fine_bits`, for wide tracks, which may cross a long way between two frames.
  std::int32_t fine_fraction = 0;
};

/// The times of a clip's frames, which all its tracks share. It finds a moment with no division and
/// nearly always with no search, so that a jump costs the same as playing forward.
class FrameTable {
 public:
  FrameTable() = default;

  /// Raw Fixed ticks, rising strictly from zero.
  explicit FrameTable(std::vector<std::int64_t> times);

  [[nodiscard]] const std::vector<std::int64_t>& times() const { return times_; }

  [[nodiscard]] Moment find(Fixed position) const {
    if (position.raw() >= times_.back()) {
      return {times_.size() - 1, times_.size() - 1, 0};
    }
    if (position.raw() <= 0) {
      return {};
    }
    const std::int64_t time = position.raw();
    std::size_t frame = buckets_[static_cast<std::size_t>(time >> bucket_bits_)];
    frame += times_[frame + 1] <= time ? 1U : 0U;
    if (times_[frame + 1] <= time) [[unlikely]] {
      frame = search(time);
    }
    const std::int64_t scaled = (time - times_[frame]) * reciprocals_[frame];
    constexpr int dropped_bits = reciprocal_bits - share_bits;
    constexpr std::int64_t half = std::int64_t{1} << (dropped_bits - 1);
    return {frame, frame + 1, static_cast<std::int32_t>((scaled + half) >> dropped_bits),
            static_cast<std::int32_t>(scaled >> (reciprocal_bits - fine_bits))};
  }

 private:
  static constexpr int reciprocal_bits = 62;

  /// The last frame at or before a time.
  [[nodiscard]] std::size_t search(std::int64_t time) const;

  std::vector<std::int64_t> times_;

  /// 1 / the span from each frame to the next.
  std::vector<std::int64_t> reciprocals_;

  /// search() of each multiple of 2^bucket_bits_.
  std::vector<std::uint32_t> buckets_;
  int bucket_bits_ = 0;
};

}  // namespace tactus::detail
