#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "playback/history/block_pool.hpp"
#include "playback/history/byte_ring.hpp"
#include "playback/history/tick_log.hpp"
#include "playback/state/packed_state.hpp"
#include "tactus/playback/entity.hpp"

namespace tactus::detail {

/// What a slot held from one tick on. Its packed state follows it in memory.
struct StateRecord {
  static constexpr ByteRing::Position no_older = std::numeric_limits<ByteRing::Position>::max();

  Tick since = 0;

  /// Not to be followed once `since` has left the history.
  ByteRing::Position older = no_older;

  /// The state does not change by itself before this tick.
  Tick steady_until = 0;
  Entity entity;

  /// Zero once the entity has been destroyed.
  std::uint32_t state_bytes = 0;

  /// Of the slot's block, while this is its present record.
  std::uint32_t capacity = 0;

  [[nodiscard]] bool is_alive() const { return state_bytes != 0; }
  [[nodiscard]] bool holds(Entity handle) const { return is_alive() && entity == handle; }
  [[nodiscard]] std::size_t size() const { return sizeof(StateRecord) + state_bytes; }

  [[nodiscard]] const std::byte* packed() const {
    return reinterpret_cast<const std::byte*>(this + 1);
  }

  void unpack(EntityState& state) const { unpack_state(packed(), state); }
};

/// Every slot's present record, and a journal of the ones that those replaced.
///
/// A slot's first change in a tick copies its old record to the journal, and links the new one to
/// it. So a tick with no change costs nothing, and a past state is a few links away. A write or a
/// rewind may move any record.
class History {
 public:
  /// Slots beyond the last that was written are not counted.
  [[nodiscard]] std::size_t slot_count() const { return present_.size(); }

  [[nodiscard]] const StateRecord& present(std::size_t slot) const { return *present_[slot]; }
  [[nodiscard]] std::span<const StateRecord* const> present() const { return present_; }

  /// Null if the slot had not been written by then. The tick must not have been forgotten.
  [[nodiscard]] const StateRecord* at(std::size_t slot, Tick tick) const;

  /// Copies a slot's present record to the journal, unless that is already of this tick. It is the
  /// first thing that write() does.
  void save(std::uint32_t slot, Tick tick);

  /// Its index may be slot_count(), which adds one. A null state destroys the entity.
  void write(Entity entity, Tick tick, const EntityState* state, Tick steady_until);

  /// Undoes the writes after a tick, and calls restored(slot) for each.
  template <typename Restored>
  void rewind(Tick tick, Restored restored) {
    journal_.take_after(tick, [&](const Change& change) {
      undo(change);
      restored(change.slot);
    });
  }

  /// Drops the records that were replaced by the end of a tick.
  void forget_through(Tick tick);

  /// Forgets everything, the present too.
  void clear();

  /// Of the journal.
  [[nodiscard]] std::size_t bytes() const {
    return journal_.size() * sizeof(Change) + replaced_.size();
  }

 private:
  struct Change {
    Tick tick = 0;
    ByteRing::Position replaced = StateRecord::no_older;
    std::uint32_t size = 0;
    std::uint32_t slot = 0;
  };

  [[nodiscard]] const StateRecord& past(ByteRing::Position position) const;

  void undo(const Change& change);
  void release(StateRecord* record);

  BlockPool pool_;
  std::vector<StateRecord*> present_;
  TickLog<Change> journal_;
  ByteRing replaced_;
};

}  // namespace tactus::detail
