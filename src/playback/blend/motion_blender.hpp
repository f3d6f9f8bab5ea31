#pragma once

#include "playback/blend/plan.hpp"

namespace tactus::detail {

/// A clip's motion is masked as the joint that it was taken from.
inline Fixed motion_weight(Fixed share, const Weight& layer, const LibraryClip& clip) {
  const std::uint32_t joint = clip.tracks->motion.joint;
  return joint == none ? share : share * layer.mask_at(joint);
}

/// Runs blend plans for the root motion of one tick.
class MotionBlender {
 public:
  explicit MotionBlender(const LibraryData& library) : library_(library) {}

  /// Adds a plan's layers over those so far. It must be of a tick before this one.
  void add(const BlendPlan& plan, Tick tick);

  /// Adds to the last layer the move of a clip that starts within the tick.
  void follow(const Playhead& playhead, Fixed distance, Fixed share);

  [[nodiscard]] FineMotion finish();

 private:
  void add_clip(const SampleClip& sample, Tick ticks_since_plan, Tick tick);
  void close_layer();

  const LibraryData& library_;
  FineMotion below_;

  // Of the last layer, which stays open for follow().
  FineMotion own_;
  Fixed coverage_;
  Weight weight_;
  bool adds_ = false;
};

}  // namespace tactus::detail
