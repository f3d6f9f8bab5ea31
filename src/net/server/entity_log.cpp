#include "net/server/entity_log.hpp"

#include <algorithm>

#include "net/wire/records.hpp"

namespace tactus::detail {
namespace {

/// A client that is further behind gets a snapshot.
constexpr std::size_t max_kept_updates = 128;

}  // namespace

BitWriter& EntityLog::begin_update(Tick tick) {
  updates_.push_back({tick, bits_.bit_count()});
  return bits_;
}

void EntityLog::break_updates() {
  drop_updates(updates_.size());
  ++first_update_;
}

void EntityLog::drop_updates(std::size_t count) {
  const std::size_t dropped_bits = start_of(count);
  BitWriter kept;
  kept.append(bits_, dropped_bits, bits_.bit_count());
  bits_.clear();
  bits_.append(kept);
  updates_.erase(updates_.begin(), updates_.begin() + static_cast<std::ptrdiff_t>(count));
  for (Update& update : updates_) {
    update.first_bit -= dropped_bits;
  }
  first_update_ += count;
}

void EntityLog::drop_before(const LogCursor& cursor, std::size_t max_events) {
  const std::uint64_t wanted_updates = first_update_ + updates_.size() - cursor.update;
  drop_updates(updates_.size() - static_cast<std::size_t>(std::min<std::uint64_t>(
                                     {wanted_updates, updates_.size(), max_kept_updates})));

  const std::size_t dropped_events = events_.size() - events_from(cursor, max_events).size();
  events_.erase(events_.begin(), events_.begin() + static_cast<std::ptrdiff_t>(dropped_events));
  first_event_ += dropped_events;

  constexpr std::size_t least_growth = 8;
  trim_at_ = 2 * (updates_.size() + events_.size()) + least_growth;
}

std::size_t EntityLog::bits_from(const LogCursor& cursor) const {
  return bits_.bit_count() - start_of(static_cast<std::size_t>(cursor.update - first_update_));
}

void EntityLog::write_updates(BitWriter& out, const LogCursor& cursor, Tick now) const {
  const auto first = static_cast<std::size_t>(cursor.update - first_update_);
  if (first + 1 == updates_.size() && updates_.back().tick == now) {
    write_kind(out, RecordKind::update);
    out.append(bits_, start_of(first), bits_.bit_count());
    return;
  }
  write_kind(out, RecordKind::updates);
  for (std::size_t index = first; index < updates_.size(); ++index) {
    out.flag(true);
    transfer_age(out, updates_[index].tick, now);
    out.append(bits_, start_of(index), start_of(index + 1));
  }
  out.flag(false);
}

std::span<const EventRecord> EntityLog::events_from(const LogCursor& cursor,
                                                    std::size_t max_events) const {
  const std::uint64_t wanted = first_event_ + events_.size() - cursor.event;
  return std::span(events_).last(
      static_cast<std::size_t>(std::min<std::uint64_t>({wanted, events_.size(), max_events})));
}

}  // namespace tactus::detail
