#pragma once

#include <vector>

#include "playback/library_data.hpp"
#include "tactus/playback/motion.hpp"

namespace tactus::detail {

/// Blends one tick's root motion, controller by controller from the lowest.
class MotionMixer {
 public:
  explicit MotionMixer(const LibraryData& library) : library_(library) {}

  /// Takes the moves of its entries during a tick that has not yet changed it.
  void begin_controller(const Controller& controller, Tick tick);

  /// Adds the move of a clip that starts within the tick, from where the entry now is.
  void follow(const Entry& entry, Fixed distance);

  void end_controller(const Controller& controller);

  /// Returns whether the totals changed.
  bool add_to(std::vector<MotionTotals>& totals) const;

 private:
  [[nodiscard]] Fixed mask_weight(const Playhead& playhead) const;

  const LibraryData& library_;
  FineMotion mixed_;

  // Of the controller in hand.
  std::uint32_t mask_ = none;
  FineMotion own_;
  Fixed coverage_;
};

/// Whether the next tick can change the totals.
bool is_travelling(const LibraryData& library, const EntityState& state, Tick now);

Motion rounded(const FineMotion& motion);
Motion last_delta(const MotionTotals& totals);

}  // namespace tactus::detail
