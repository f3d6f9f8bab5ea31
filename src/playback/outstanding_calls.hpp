#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "playback/registry.hpp"

namespace tactus::detail {

/// The key of a reset, or the reset of a key.
inline Firing reversed(Firing firing) {
  firing.kind = firing.kind == EventKind::key ? EventKind::reset : EventKind::key;
  firing.makes_call = !firing.makes_call;
  return firing;
}

/// The calls that a handler has been given and has yet to see reset. The state has its own count,
/// and the two differ only after a load.
class OutstandingCalls {
 public:
  explicit OutstandingCalls(const Registry& registry) : registry_(registry) {}

  // Say that the handler has been given a firing, or its undo.
  void note_done(const Firing& firing) { note(firing, false); }
  void note_undone(const Firing& firing) { note(firing, true); }

  [[nodiscard]] std::uint32_t slot_count() const {
    return static_cast<std::uint32_t>(by_slot_.size());
  }

  /// Oldest first.
  [[nodiscard]] std::span<const Firing> of(std::uint32_t slot) const {
    return slot < by_slot_.size() ? by_slot_[slot] : std::span<const Firing>();
  }

  /// Appends the resets, and then the keys, that would leave a slot with just the wanted calls.
  void find_corrections(std::uint32_t slot, std::span<const Firing> wanted,
                        std::vector<Firing>& corrections) const;

 private:
  void note(const Firing& firing, bool is_undo);

  /// Which clip or controller made a call does not matter to the game.
  [[nodiscard]] bool is_same_call(const Firing& a, const Firing& b) const;

  const Registry& registry_;
  std::vector<std::vector<Firing>> by_slot_;
};

}  // namespace tactus::detail
