#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "playback/library/registry.hpp"

namespace tactus::detail {

/// The key of a reset, or the reset of a key.
inline EventRecord reversed(EventRecord record) {
  record.kind = record.kind == EventKind::key ? EventKind::reset : EventKind::key;
  record.makes_call = !record.makes_call;
  return record;
}

/// The calls that a handler has been given and has yet to see reset. The state has its own count,
/// and the two differ only after a load.
class OutstandingCalls {
 public:
  explicit OutstandingCalls(const Registry& registry) : registry_(registry) {}

  // Say that the handler has been given an event, or its undo.
  void note_done(const EventRecord& record) { note(record, false); }
  void note_undone(const EventRecord& record) { note(record, true); }

  [[nodiscard]] std::uint32_t slot_count() const {
    return static_cast<std::uint32_t>(by_slot_.size());
  }

  /// Oldest first.
  [[nodiscard]] std::span<const EventRecord> of(std::uint32_t slot) const {
    return slot < by_slot_.size() ? by_slot_[slot] : std::span<const EventRecord>();
  }

  /// Appends the resets, and then the keys, that would leave a slot with just the wanted calls.
  void find_corrections(std::uint32_t slot, std::span<const EventRecord> wanted,
                        std::vector<EventRecord>& corrections) const;

 private:
  void note(const EventRecord& record, bool is_undo);

  /// Which clip or controller made a call does not matter to the game.
  [[nodiscard]] bool is_same_call(const EventRecord& a, const EventRecord& b) const;

  const Registry& registry_;
  std::vector<std::vector<EventRecord>> by_slot_;
};

}  // namespace tactus::detail
