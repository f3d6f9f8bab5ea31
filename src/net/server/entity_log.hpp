#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pack/bits.hpp"
#include "playback/events/event_record.hpp"

namespace tactus::detail {

/// How much of an entity's log a client has been sent.
struct LogCursor {
  /// The last tick that it has been told everything of.
  Tick since = 0;

  // The numbers of the first that it lacks.
  std::uint64_t update = 0;
  std::uint64_t event = 0;
};

/// An entity's latest updates, coded once for all its clients, and its latest game events. A client
/// that has all the updates works out the events. One that skips some is sent the events instead.
class EntityLog {
 public:
  [[nodiscard]] LogCursor end(Tick since) const {
    return {since, first_update_ + updates_.size(), first_event_ + events_.size()};
  }

  /// Returns where to write it.
  BitWriter& begin_update(Tick tick);
  void add_event(const EventRecord& event) { events_.push_back(event); }

  /// The entity has changed in a way that no update describes, so every client must skip.
  void break_updates();

  /// Whether it is time for drop_before().
  [[nodiscard]] bool has_grown() const { return updates_.size() + events_.size() >= trim_at_; }

  /// Keeps only what a cursor lacks, and of that no more than the limits.
  void drop_before(const LogCursor& cursor, std::size_t max_events);

  [[nodiscard]] bool has_updates_from(const LogCursor& cursor) const {
    return cursor.update >= first_update_;
  }

  // These two need has_updates_from().

  [[nodiscard]] std::size_t bits_from(const LogCursor& cursor) const;

  /// As a record, with its kind.
  void write_updates(BitWriter& out, const LogCursor& cursor, Tick now) const;

  /// The newest of those that a cursor lacks.
  [[nodiscard]] std::span<const EventRecord> events_from(const LogCursor& cursor,
                                                         std::size_t max_events) const;

 private:
  struct Update {
    Tick tick = 0;
    std::size_t first_bit = 0;
  };

  [[nodiscard]] std::size_t start_of(std::size_t update) const {
    return update < updates_.size() ? updates_[update].first_bit : bits_.bit_count();
  }

  void drop_updates(std::size_t count);

  BitWriter bits_;
  std::vector<Update> updates_;
  std::vector<EventRecord> events_;
  std::uint64_t first_update_ = 0;
  std::uint64_t first_event_ = 0;
  std::size_t trim_at_ = 0;
};

}  // namespace tactus::detail
