#pragma once

#include "playback/blend/plan.hpp"
#include "playback/blend/travel.hpp"

namespace tactus::detail {

/// A clip's motion is masked as the joint that it was taken from.
inline Fixed motion_weight(Fixed share, const Weight& layer, const LibraryClip& clip) {
  const std::uint32_t joint = clip.tracks->motion.joint;
  return joint == none || layer.mask == nullptr ? share : share * layer.mask_at(joint);
}

/// A part of a move.
FineMotion scaled(const FineMotion& motion, Fixed weight);

/// Runs a blend plan for root motion, tick after tick from the one that it was resolved for.
class MotionBlender {
 public:
  MotionBlender(const LibraryData& library, const BlendPlan& plan);

  /// The move in the next tick.
  FineMotion next_tick();

  /// How much of the motion below them the plan's layers left in that tick.
  [[nodiscard]] Fixed uncovered() const { return uncovered_; }

 private:
  struct MovingClip {
    MotionCursor cursor;
    Fixed velocity;
  };

  const LibraryData& library_;
  const BlendPlan& plan_;
  Fixed time_;
  Fixed uncovered_ = 1;

  /// For each of the plan's clips that has motion.
  SmallVector<MovingClip, 16> clips_;
};

}  // namespace tactus::detail
