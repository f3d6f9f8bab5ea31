#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "playback/events/event_record.hpp"
#include "playback/history/tick_log.hpp"

namespace tactus::detail {

/// The cosmetic events that have been played, so that a replay can tell which are new.
class CosmeticEventLog {
 public:
  struct Played {
    /// Where the present timeline has it.
    Tick tick = 0;

    /// As the handler saw it.
    EventRecord record;
  };

  explicit CosmeticEventLog(Tick window) : window_(window) {}

  /// Makes the events after the first `kept` of a tick unconfirmed, until a replay fires them
  /// again.
  void roll_back(Tick tick, std::size_t kept);

  [[nodiscard]] std::size_t count_at(Tick tick) const { return played_.count_at(tick); }

  /// Returns false if it stands for one that has been played.
  bool record(const EventRecord& record);

  /// The first tick that can no longer match some unconfirmed event.
  [[nodiscard]] Tick next_expiry() const { return next_expiry_; }

  /// Gives up on the unconfirmed events that `tick` is too late to match, and appends them, oldest
  /// first.
  void expire(Tick tick, std::vector<EventRecord>& cancelled);

  void forget_through(Tick tick) { played_.forget_through(tick); }

  /// Takes another's events, less those that translate_record() cannot.
  void copy_from(const CosmeticEventLog& other, const Registry& from, const Registry& to);

  [[nodiscard]] std::size_t bytes() const { return played_.size() * sizeof(Played); }

 private:
  struct UnconfirmedEvent {
    Played played;

    /// The entity's next one, or `none`.
    std::uint32_t next = 0;
    bool is_settled = false;
  };

  /// Drops the settled events, and chains the rest by entity.
  void relink();

  Tick window_;
  TickLog<Played> played_;
  std::vector<UnconfirmedEvent> unconfirmed_;

  /// By entity index.
  std::vector<std::uint32_t> first_unconfirmed_;
  Tick next_expiry_ = std::numeric_limits<Tick>::max();
};

}  // namespace tactus::detail
