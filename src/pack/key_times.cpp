#include "pack/key_times.hpp"

#include <bit>

#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

constexpr std::size_t word_bits = 64;

/// Keys at a seam lie up to one length past the end.
bool is_key_time(std::int64_t time) {
  return abs(Fixed::from_raw(time)) <= 2 * limits::ticks_per_clip;
}

}  // namespace

bool Grid::is_usable() const {
  return is_key_time(first) && is_key_time(last) && steps > 0 && steps <= last - first &&
         steps < static_cast<std::int64_t>(limits::keys_per_track) &&
         wide_multiply(steps, last - first) < Wide{1} << 62;
}

KeyTimes::KeyTimes(std::vector<std::int64_t> times) : times_(std::move(times)) {
  if (times_.size() < 2) {
    return;
  }
  const std::int64_t span = times_.back() - times_.front();
  while (span >> bucket_bits_ > 4 * std::ssize(times_)) {
    ++bucket_bits_;
  }
  for (std::int64_t bucket = 0; bucket <= (span >> bucket_bits_) + 1; ++bucket) {
    const auto next = std::ranges::lower_bound(times_, times_.front() + (bucket << bucket_bits_));
    buckets_.push_back(static_cast<std::uint32_t>(next - times_.begin()));
  }
}

KeyTimes::KeyTimes(const Grid& grid, std::vector<std::uint64_t> keyed)
    : grid_(grid), keyed_(std::move(keyed)) {
  for (std::size_t word = 0; word < keyed_.size(); ++word) {
    keys_before_.push_back(static_cast<std::uint32_t>(times_.size()));
    for (std::uint64_t bits = keyed_[word]; bits != 0; bits &= bits - 1) {
      const auto step = static_cast<std::int64_t>(word * word_bits) + std::countr_zero(bits);
      times_.push_back(grid.time_of(step));
    }
  }
}

Result<KeyTimes> KeyTimes::read(ByteReader& reader) {
  const std::size_t steps = reader.read<std::uint32_t>();
  if (steps == 0) {
    auto times = reader.read_array<std::int64_t>(reader.read_count(limits::keys_per_track, "keys"));
    if (!std::ranges::is_sorted(times) || !std::ranges::all_of(times, is_key_time)) {
      return fail("its key times are out of order or out of range");
    }
    return KeyTimes(std::move(times));
  }
  const Grid grid{reader.read<std::int64_t>(), reader.read<std::int64_t>(),
                  static_cast<std::int64_t>(steps)};
  auto keyed = reader.read_array<std::uint64_t>(steps / word_bits + 1);
  if (keyed.empty() || !grid.is_usable() || keyed.front() % 2 != 1 ||
      keyed.back() >> steps % word_bits != 1) {
    return fail("its grid of keys is not valid");
  }
  return KeyTimes(grid, std::move(keyed));
}

void KeyTimes::write(ByteWriter& writer) const {
  writer.write(static_cast<std::uint32_t>(grid_.steps));
  if (!is_on_grid()) {
    writer.write_list(times_);
    return;
  }
  writer.write(grid_.first);
  writer.write(grid_.last);
  writer.write_array(keyed_);
}

std::size_t KeyTimes::find(Fixed position) const {
  const std::int64_t time = position.raw();
  if (time >= times_.back()) {
    return times_.size() - 1;
  }
  if (!is_on_grid()) {
    const auto bucket = static_cast<std::size_t>((time - times_.front()) >> bucket_bits_);
    const std::int64_t* all = times_.data();
    const std::int64_t* after =
        std::upper_bound(all + buckets_[bucket], all + buckets_[bucket + 1], time);
    return static_cast<std::size_t>(after - all) - 1;
  }
  const auto step = static_cast<std::size_t>(grid_.step_at(time));
  if (std::ssize(times_) == grid_.steps + 1) {
    return step;
  }
  const std::uint64_t up_to_step = keyed_[step / word_bits] << (word_bits - 1 - step % word_bits);
  return keys_before_[step / word_bits] + static_cast<std::size_t>(std::popcount(up_to_step)) - 1;
}

std::size_t KeyTimes::max_comparisons() const {
  std::size_t most = 0;
  for (std::size_t bucket = 1; bucket < buckets_.size(); ++bucket) {
    const std::uint32_t keys = buckets_[bucket] - buckets_[bucket - 1];
    most = std::max(most, static_cast<std::size_t>(std::bit_width(keys)));
  }
  return most;
}

}  // namespace tactus::detail
