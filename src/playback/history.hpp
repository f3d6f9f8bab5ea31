#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "playback/block_pool.hpp"
#include "playback/state.hpp"
#include "playback/tick_log.hpp"
#include "tactus/playback/entity.hpp"

namespace tactus::detail {

/// What a slot held from one tick on. Its packed state follows it in memory.
struct Version {
  Tick since = 0;

  /// Not to be followed once `since` has left the history.
  Version* older = nullptr;
  std::uint32_t generation = 0;

  /// Zero once the entity has been destroyed.
  std::uint32_t state_bytes = 0;

  [[nodiscard]] bool is_alive() const { return state_bytes != 0; }
  [[nodiscard]] bool holds(Entity entity) const {
    return is_alive() && generation == entity.generation;
  }

  void unpack(EntityState& state) const;
};

/// Every slot's present and recent versions, and a journal of when each replaced the last.
///
/// A change writes a new version and leaves the old one where it is. So saving a tick copies
/// nothing, a rewind moves pointers, and a past state is a few links away.
class History {
 public:
  /// Slots beyond the last that was written are not counted.
  [[nodiscard]] std::size_t slot_count() const { return present_.size(); }

  [[nodiscard]] const Version& present(std::size_t slot) const { return *present_[slot]; }

  /// Null if the slot had not been written by then. The tick must not have been forgotten.
  [[nodiscard]] const Version* at(std::size_t slot, Tick tick) const;

  /// The slot may be slot_count(), which adds one. A null state destroys the entity.
  void write(std::uint32_t slot, Tick tick, std::uint32_t generation, const EntityState* state);

  /// Undoes the writes after a tick, and calls restored(slot) for each.
  template <typename Restored>
  void rewind(Tick tick, Restored restored) {
    journal_.take_after(tick, [&](const Change& change) {
      undo(change);
      restored(change.slot);
    });
  }

  /// Frees the versions that were replaced by the end of a tick.
  void forget_through(Tick tick);

  /// Forgets everything, the present too.
  void clear();

  /// Of the journal and the versions that are not present.
  [[nodiscard]] std::size_t bytes() const { return journal_.size() * sizeof(Change) + past_bytes_; }

 private:
  struct Change {
    Tick tick = 0;
    Version* replaced = nullptr;
    std::uint32_t slot = 0;
  };

  void undo(const Change& change);
  void release(Version* version);

  BlockPool pool_;
  std::vector<Version*> present_;
  TickLog<Change> journal_;
  std::size_t past_bytes_ = 0;
};

}  // namespace tactus::detail
