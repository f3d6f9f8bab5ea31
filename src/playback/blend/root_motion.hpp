#pragma once

#include <vector>

#include "playback/library/library_data.hpp"
#include "tactus/playback/motion.hpp"

namespace tactus::detail {

/// Blends one tick's root motion, controller by controller from the lowest.
class MotionMixer {
 public:
  explicit MotionMixer(const LibraryData& library) : library_(library) {}

  /// Takes the moves of its entries during a tick that has not yet changed it.
  void begin_controller(const Controller& controller, Tick tick);

  /// Adds the move of a clip that starts within the tick, from where the entry now is.
  void follow(const BlendEntry& entry, Fixed distance, Fixed faded);

  void end_controller(const Controller& controller);

  /// Takes totals of the tick before to this one.
  void add_to(MotionTotals& totals) const;

 private:
  const LibraryData& library_;
  FineMotion mixed_;

  // Of the controller in hand.
  std::uint32_t mask_ = none;
  FineMotion own_;
  Fixed coverage_;
};

/// Whether its motion is a blend, which has to be summed tick by tick. Otherwise it follows from
/// the clock until the state next changes. Those times need no ticks, and add nothing to the
/// history.
bool blends_motion(const LibraryData& library, const EntityState& state);

/// At a tick from that of the stored totals up to the next change.
MotionTotals totals_at(const LibraryData& library, const EntityState& state, Tick tick);

/// Stores those. It must come before any change to the state, but is not one itself.
void update_motion(const LibraryData& library, EntityState& state, Tick tick);

Motion rounded(const FineMotion& motion);
Motion last_delta(const MotionTotals& totals);

}  // namespace tactus::detail
