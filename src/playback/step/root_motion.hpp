#pragma once

#include "playback/library/library_data.hpp"

// An entity's totals of root motion. The state has them for one tick, and they follow from the
// clock until it next changes: at once if one clip has all the motion, and otherwise by summing the
// blend tick by tick.
namespace tactus::detail {

/// The totals are stored again after this many ticks of a blend. So reading them sums no more than
/// this, and a fade adds to the history once and not on every tick.
inline constexpr Tick max_summed_ticks = 1;

/// The tick in which the totals must next be stored.
Tick motion_due(const LibraryData& library, const EntityState& state);

/// At a tick from that of the stored totals up to the next change.
MotionTotals totals_at(const LibraryData& library, const EntityState& state, Tick tick);

MotionTotals after_tick(const MotionTotals& totals, const FineMotion& move);

/// Stores the totals. It must come before any change to the state, but is not one itself.
void update_motion(const LibraryData& library, EntityState& state, Tick tick);

}  // namespace tactus::detail
