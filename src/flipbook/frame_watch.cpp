#include "tactus/flipbook/frame_watch.hpp"

#include <algorithm>

#include "flipbook/mixing.hpp"

namespace tactus {

std::size_t FrameWatch::add(Flipbook flipbook, const WatchOptions& options) {
  if (free_ids_.empty()) {
    free_ids_.push_back(entries_.size());
    entries_.emplace_back();
    changes_.reserve(entries_.capacity());
  }
  const std::size_t id = free_ids_.back();
  free_ids_.pop_back();
  entries_[id] = Entry{std::move(flipbook), options};
  quiet_ = {};
  return id;
}

void FrameWatch::remove(std::size_t id) {
  if (id < entries_.size() && entries_[id]) {
    entries_[id].reset();
    free_ids_.push_back(id);
  }
}

FrameWatch::Quiet FrameWatch::quiet_around(TileTime now, const ShownFrame& shown,
                                           const Entry& entry) {
  if (shown.elapsed_ms == shown.frame_ms) {
    const bool is_still = entry.flipbook.frame_count() == 1;
    return {is_still ? 0 : now.ms, UINT64_MAX, now.has_phases};
  }
  std::uint32_t since = shown.elapsed_ms;
  std::uint32_t left = shown.frame_ms - shown.elapsed_ms;
  if (entry.options.reports_mixing && entry.flipbook.options().mixing != FrameMixing::none) {
    since %= detail::mixing_step_ms;
    left = std::min(left, detail::mixing_step_ms - since);
  }
  return {now.ms - std::min<std::uint64_t>(since, now.ms), now.ms + left, now.has_phases};
}

std::span<const FrameWatch::Change> FrameWatch::find_changes(TileTime now) {
  changes_.clear();
  quiet_ = {0, UINT64_MAX, now.has_phases};
  for (std::size_t id = 0; id < entries_.size(); ++id) {
    if (!entries_[id]) {
      continue;
    }
    Entry& entry = *entries_[id];
    if (!entry.quiet.holds(now)) {
      const ShownFrame shown = entry.flipbook.at(now, entry.options.shift_ms);
      if (!entry.reported || entry.reported->frame != shown.frame ||
          (entry.options.reports_mixing && entry.reported->mixed_ms != shown.mixed_ms)) {
        changes_.push_back({id, shown});
        entry.reported = shown;
      }
      entry.quiet = quiet_around(now, shown, entry);
    }
    quiet_.from_ms = std::max(quiet_.from_ms, entry.quiet.from_ms);
    quiet_.until_ms = std::min(quiet_.until_ms, entry.quiet.until_ms);
  }
  return changes_;
}

}  // namespace tactus
