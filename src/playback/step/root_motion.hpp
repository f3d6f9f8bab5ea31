#pragma once

#include "playback/step/step.hpp"

// An entity's totals of root motion. The state has them for one tick, and they follow from the
// clock until it next changes: at once if one clip has all the motion, and otherwise by summing the
// blend tick by tick.
namespace tactus::detail {

/// The totals are stored again after this many ticks of a blend. So reading them sums no more than
/// this, and a fade adds to the history once and not on every tick.
inline constexpr Tick max_summed_ticks = 8;

/// The tick in which the totals must next be stored.
Tick motion_due(const LibraryData& library, const EntityState& state);

/// Stores them if this is that tick.
void run_motion_tick(Step& step);

/// At a tick from that of the stored totals up to the next change.
MotionTotals totals_at(const LibraryData& library, const EntityState& state, Tick tick);

/// Stores the totals.
void update_motion(const LibraryData& library, EntityState& state, Tick tick);

/// It must come before any change to a controller's entries, clock or settings.
inline void update_motion_of(Step& step, const Controller& controller) {
  if (has_motion(step.library, controller)) {
    update_motion(step.library, step.state, step.tick);
  }
}

/// Adds the move of a controller's present clip, which has begun within the tick of the totals.
/// `faded` is how far its fade has got by the end of that.
void add_carried_motion(const LibraryData& library, EntityState& state,
                        const Controller& controller, Fixed distance, Fixed faded);

}  // namespace tactus::detail
