#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "playback/history/block_pool.hpp"
#include "playback/history/byte_ring.hpp"
#include "playback/history/patch.hpp"
#include "playback/history/tick_log.hpp"
#include "playback/state/packed_state.hpp"
#include "tactus/playback/entity.hpp"

namespace tactus::detail {

/// A tick as a Server sent it, which is what clients show, or at its end. Commands may come in
/// between.
class HistoryTime {
 public:
  /// Its end.
  constexpr HistoryTime(Tick tick) : halves_(2 * tick + 1) {}

  static constexpr HistoryTime when_sent(Tick tick) {
    HistoryTime when(tick);
    --when.halves_;
    return when;
  }

  [[nodiscard]] constexpr Tick tick() const { return halves_ >> 1; }
  friend constexpr auto operator<=>(HistoryTime, HistoryTime) = default;

 private:
  std::int64_t halves_;
};

/// When a version of a slot began, and where the journal has the one before it.
struct VersionLink {
  static constexpr ByteRing::Position no_older = std::numeric_limits<ByteRing::Position>::max() - 1;

  HistoryTime since = 0;

  /// Not to be followed once `since` has left the history. Positions are even, and one more means
  /// that the journal has only the words that differed.
  ByteRing::Position older = no_older;

  /// The low bits of positions further back. A walk prefetches them, so that its cache misses
  /// overlap. Nothing else depends on them.
  std::array<std::uint32_t, 2> further{};

  [[nodiscard]] bool is_patched() const { return older % 2 != 0; }

  /// Begins a version, given where the journal has put this one.
  void succeed(HistoryTime when, ByteRing::Position position) {
    // A neighbour in the journal comes to the cache anyway.
    if (position - older > 2 * line_bytes) {
      further = {static_cast<std::uint32_t>(older), further[0]};
    }
    since = when;
    older = position;
  }
};

/// What a slot held from one tick on. Its packed state follows it in memory.
struct StateRecord : VersionLink {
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

  /// What prefetch_block() leaves out, such as a graph's state.
  void prefetch_rest() const { prefetch_block(this, usual_block_bytes, size()); }

  void unpack(EntityState& state) const { unpack_state(packed(), state); }
};

/// Every slot's present record, and a journal of the ones that those replaced.
///
/// A slot's first change in a tick copies its old record to the journal, and links the new one to
/// it. So a tick with no change costs nothing, and a past state is a few links away. An input is
/// patched in place, and the journal takes only the words that it replaces. A write or a rewind may
/// move any record.
class History {
 public:
  /// Slots beyond the last that was written are not counted.
  [[nodiscard]] std::size_t slot_count() const { return present_.size(); }

  [[nodiscard]] const StateRecord& present(std::size_t slot) const { return *present_[slot]; }
  [[nodiscard]] std::span<const StateRecord* const> present() const { return present_; }

  /// Null if the slot had not been written by then. The tick must not have been forgotten. The
  /// record has that tick's entity and library, but its inputs may be those of a later one.
  [[nodiscard]] const StateRecord* find(std::size_t slot, HistoryTime when) const;

  /// What find() gave for a tick, with that tick's inputs. It may be rebuilt in `scratch`.
  using Scratch = AlignedVector<std::byte>;
  [[nodiscard]] const StateRecord& as_of(const StateRecord* found, HistoryTime when,
                                         Scratch& scratch) const;

  /// For changes to a slot's present record. end_patch() must follow, before any other write.
  [[nodiscard]] Patch& begin_patch(std::uint32_t slot) {
    patch_.begin(present_[slot], present_[slot]->size());
    return patch_;
  }

  /// Returns whether it changed anything.
  bool end_patch(std::uint32_t slot, Tick tick);

  /// Its index may be slot_count(), which adds one. A null state destroys the entity.
  void write(Entity entity, Tick tick, const EntityState* state, Tick steady_until);

  /// Further writes in this tick are late: they come after its HistoryTime::when_sent().
  void mark_sent(Tick tick) { sent_ = tick; }
  [[nodiscard]] bool may_have_late_writes(Tick tick) const { return tick <= last_late_write_; }

  /// Undoes the writes after a tick, and calls restored(slot) for each.
  template <typename Restored>
  void rewind(Tick tick, Restored restored) {
    sent_ = sent_ > tick ? -never : sent_;
    journal_.take_after(tick, [&](const Change& change) {
      undo(change);
      restored(change.slot);
    });
  }

  /// Drops the records that were replaced by the end of a tick.
  void forget_through(Tick tick);

  /// Forgets everything, the present too.
  void clear();

  /// The memory that the next patch will touch, besides its record.
  void add_next_write_to(WorkingSet& set) const {
    set.add(replaced_.room_ahead(Patch::usual_bytes));
    set.add(patch_.usual_words());
    journal_.add_ends_to(set);
  }

  /// Of the journal.
  [[nodiscard]] std::size_t bytes() const {
    return journal_.size() * sizeof(Change) + replaced_.size();
  }

 private:
  struct Change {
    Tick tick = 0;
    ByteRing::Position replaced = VersionLink::no_older;
    std::uint32_t size = 0;
    std::uint32_t slot = 0;
  };

  HistoryTime note_write_time(Tick tick);

  /// A whole record or a patch.
  [[nodiscard]] const VersionLink& past(ByteRing::Position position) const;

  /// Takes a record back to the version before, given the journal's patch for that.
  void unpatch(ByteRing::Position position, StateRecord& record) const;

  /// Copies a slot's present record to the journal, unless it has one from the start of this tick.
  void save(std::uint32_t slot, Tick tick);
  void undo(const Change& change);
  void release(StateRecord* record);

  BlockPool pool_;
  std::vector<StateRecord*> present_;
  TickLog<Change> journal_;
  ByteRing replaced_;
  Patch patch_;
  Tick sent_ = -never;
  Tick last_late_write_ = -never;
};

}  // namespace tactus::detail
