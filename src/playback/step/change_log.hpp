#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "playback/history/tick_log.hpp"
#include "playback/library/registry.hpp"

// What is done to a state from outside, as opposed to what it does by itself. Replication sends
// these, and the other end does them again.
namespace tactus::detail {

/// The end of a tick in which a play's start keys were pending.
struct StartKeys {};

struct TakenTransition {
  /// Its place among those of the machine's state.
  std::uint32_t index = 0;

  /// Only the server knows this.
  std::uint32_t machine = none;
};

/// While a state is frozen, each tick shifts it in time and does not run it.
struct Freeze {
  bool is_frozen = false;
};

struct ChangeRecord {
  Tick tick = 0;

  /// `none` for what concerns the whole entity.
  std::uint32_t controller = none;
  std::variant<ResolvedCommand, StartKeys, TakenTransition, Freeze> what;

  /// Whether the entity's owner asked for it.
  bool is_requested = false;

  /// The last tick that runs without it. A command comes after its tick, and a transition within.
  [[nodiscard]] Tick last_tick_before() const {
    return std::holds_alternative<TakenTransition>(what) ? tick - 1 : tick;
  }
};

/// For a peer that lacks some of the parameters. The machines that read those take only the
/// transitions that they are told to.
struct ForcedTransitions {
  /// By machine.
  const std::vector<bool>& is_forced;

  /// Those of the current tick, perhaps among other changes.
  std::span<const ChangeRecord> transitions;
};

struct WorldData;

/// All that has happened in a World since its reader last cleared this.
class ChangeLog {
 public:
  struct Slot {
    std::vector<ChangeRecord> changes;

    /// The game events, less those that a replay has only repeated.
    std::vector<EventRecord> events;

    /// Those that a rewind has taken back, until a replay repeats them.
    std::vector<std::uint64_t> undone;

    bool is_listed = false;
    bool is_written = false;

    /// By a load or a rewind, which the changes do not explain.
    bool is_replaced = false;
  };

  explicit ChangeLog(WorldData& logged) : world(&logged) {}

  /// Lists it as touched. The reference lasts until a higher slot is.
  Slot& touch(std::uint32_t slot) {
    if (slot >= slots_.size()) {
      slots_.resize(slot + 1);
    }
    if (!std::exchange(slots_[slot].is_listed, true)) {
      touched_.push_back(slot);
    }
    return slots_[slot];
  }

  [[nodiscard]] const std::vector<std::uint32_t>& touched() const { return touched_; }

  void note_change(std::uint32_t slot, const ChangeRecord& change) {
    touch(slot).changes.emplace_back(change).is_requested = is_serving_request;
  }

  void note_event(const EventRecord& record);

  /// The clock has gone back to a tick.
  void note_rewind(Tick tick);
  void note_shift(Tick by);

  /// No rewind will go back before this tick.
  void forget_through(Tick tick) { recent_events_.forget_through(tick); }

  /// How far World::shift_clock() has moved the clock, if it has been called.
  [[nodiscard]] std::optional<Tick> shift() const { return shift_; }

  void clear();

  /// Null once it has gone. `last_names` then has the names that its events refer to.
  WorldData* world;
  ControllerNames last_names;

  bool is_serving_request = false;

  /// Tells its World from the Server's others.
  std::uint32_t number = 0;

 private:
  struct RecentEvent {
    Tick tick = 0;
    std::uint64_t identity = 0;
    std::uint32_t slot = 0;
  };

  std::vector<Slot> slots_;
  std::vector<std::uint32_t> touched_;
  TickLog<RecentEvent> recent_events_;
  std::optional<Tick> shift_;
};

}  // namespace tactus::detail
