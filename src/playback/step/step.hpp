#pragma once

#include <optional>
#include <vector>

#include "playback/bedrock/scope.hpp"
#include "playback/events/event_record.hpp"
#include "playback/library/library_data.hpp"
#include "playback/step/change_log.hpp"

// The only ways in which a state changes: a command at a tick, and the passing of a tick.
namespace tactus::detail {

/// One entity in one tick, and where its events go.
struct EventContext {
  const LibraryData& library;
  std::uint32_t library_index = 0;
  Entity entity;
  Tick tick = 0;
  std::vector<EventRecord>& events;
};

struct Step : EventContext {
  EntityState& state;

  /// Whether the state has been written to.
  bool changed = false;

  /// Whether graphs have been stepped. That alone changes only their runs and the root motion,
  /// which the history can log in place.
  bool has_stepped_graphs = false;

  // Each is null unless the entity is replicated: from here, or to here.
  ChangeLog* change_log = nullptr;
  const ForcedTransitions* forced_transitions = nullptr;

  // The NodeDriver's scratch: the scripts' scope in this tick or command, once that has needed one,
  // and a bit for each nested controller that has had this tick.
  std::optional<Scope> scope;
  std::uint64_t stepped_controllers = 0;

  /// What the tick has cost besides its events, for limits::catch_up_work.
  [[nodiscard]] std::size_t work() const {
    constexpr std::int64_t steps_per_unit = 64;
    const std::int64_t steps = scope ? scope->steps_taken() : 0;
    return 1 + state.controllers.size() + static_cast<std::size_t>(steps / steps_per_unit);
  }

  template <typename What>
  void note(std::uint32_t controller, const What& what) const {
    if (change_log != nullptr) {
      change_log->note_change(entity.index, {tick, controller, what});
    }
  }
};

/// The first ticks after some other in which a state may change, and in which it may fire.
struct Due {
  Tick change = never;
  Tick event = never;
};

/// Moves on from the tick before, and fires what was crossed. A tick that is not due may be
/// skipped.
void run_tick(Step& step);

Result<void> check_weight(Fixed weight, Mixing mixing);

/// After a failure, the state and the event records must be thrown away.
Result<void> apply_command(Step& step, const TimedCommand& command);

/// Fires the start keys of the plays that have been applied in this tick.
void fire_start_keys(Step& step);

bool has_pending_start_keys(const EntityState& state);

/// Applies the handlers' commands whose tick has come. One that now passes a limit is dropped.
void apply_deferred(Step& step);

Due next_due(const LibraryData& library, const EntityState& state, Tick now,
             const ForcedTransitions* forced_transitions = nullptr);

/// Moves a state in time, so that it is at a later or an earlier tick just as it was.
void shift_state(const LibraryData& library, EntityState& state, Tick by);

/// Runs the ticks in (step.tick, to] that change the state, and drops their events.
Result<void> catch_up(Step& step, Tick to);

}  // namespace tactus::detail
