#pragma once

#include <limits>
#include <vector>

#include "playback/firing.hpp"
#include "playback/library_data.hpp"

// The only ways in which a state changes: an order at a tick, and the passing of a tick.
namespace tactus::detail {

inline constexpr Tick never = std::numeric_limits<Tick>::max();

/// One entity in one tick.
struct Step {
  const LibraryData& library;
  EntityState& state;
  Entity entity;
  Tick tick = 0;

  /// Appended to.
  std::vector<Firing>& firings;

  /// Whether the state has been written to.
  bool changed = false;
};

/// Moves on from the tick before, and fires what was crossed. A tick that is not due may be
/// skipped.
void run_tick(Step& step);

/// After a failure, the state and the firings must be thrown away.
Result<void> apply_order(Step& step, const Order& order);

/// Applies the handlers' orders whose tick has come. One that now passes a limit is dropped.
void apply_deferred(Step& step);

/// The first tick after `now` that changes the state or, if anyone is listening, fires an event.
Tick next_due(const LibraryData& library, const EntityState& state, Tick now, bool listening);

/// Runs the ticks in (step.tick, to] that change the state, and drops their events.
Result<void> catch_up(Step& step, Tick to);

}  // namespace tactus::detail
