#include "pack/frame_table.hpp"

#include <algorithm>

namespace tactus::detail {

FrameTable::FrameTable(std::vector<std::int64_t> times) : times_(std::move(times)) {
  for (std::size_t frame = 1; frame < times_.size(); ++frame) {
    const std::int64_t span = times_[frame] - times_[frame - 1];
    reciprocals_.push_back((std::int64_t{1} << reciprocal_bits) / span);
  }
  // With up to four buckets to a frame, few of them hold the start of more than one.
  while (times_.back() >> bucket_bits_ > 4 * std::ssize(times_)) {
    ++bucket_bits_;
  }
  for (std::int64_t time = 0; time < times_.back(); time += std::int64_t{1} << bucket_bits_) {
    buckets_.push_back(static_cast<std::uint32_t>(search(time)));
  }
}

std::size_t FrameTable::search(std::int64_t time) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(times_, time) - times_.begin()) - 1;
}

}  // namespace tactus::detail
