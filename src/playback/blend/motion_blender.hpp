#pragma once

#include "playback/blend/plan.hpp"
#include "playback/blend/travel.hpp"

namespace tactus::detail {

/// A clip's motion is masked as the joint that it was taken from.
inline Fixed motion_mask(const Weight& layer, const LibraryClip& clip) {
  const std::uint32_t joint = clip.tracks->motion.joint;
  return joint == none ? 1 : layer.mask_at(joint);
}

/// The same for a clip of a graph, within that. It is zero if the clip has no root motion.
Fixed motion_weight(const LibraryData& library, const BlendPlan& plan, const GraphClip& shown);

/// A part of a move.
FineMotion scaled(const FineMotion& motion, Fixed weight);

/// Runs a blend plan for root motion, tick after tick from the one that it was resolved for.
class MotionBlender {
 public:
  MotionBlender(const LibraryData& library, const BlendPlan& plan);

  /// Adds the move of the next tick.
  void add_tick(FineMotion& total);

  /// How much of the motion below them the plan's layers left in that tick.
  [[nodiscard]] Fixed uncovered() const { return uncovered_; }

 private:
  struct MovingClip {
    MotionCursor cursor;
    Fixed velocity;
    const ClipSource* source = nullptr;

    /// Its layer's mask, at the joint that its motion was taken from.
    Fixed mask;

    /// If it is set, it stands for all the clips of a graph, and the cursor is not used.
    const BlendClips* graph = nullptr;
  };

  struct GraphMove {
    FineMotion motion;

    /// How much of the motion below it replaces.
    Fixed coverage;
  };

  struct MovingLayer {
    /// Its clips follow those of the layer before, and end here.
    std::size_t end = 0;
    Fixed weight;
    bool adds = false;
  };

  /// `Move` is a FineMotion or, if no clip turns or scales, only its position.
  template <typename Move>
  Move blend_at(Fixed time);

  /// For the tick that ends at `time_`.
  [[nodiscard]] GraphMove move_of(const BlendClips& blend) const;

  const LibraryData& library_;
  const BlendPlan& plan_;
  Fixed time_;
  Fixed uncovered_ = 1;
  bool only_translates_ = true;
  SmallVector<MovingClip, 16> clips_;
  SmallVector<MovingLayer, 8> layers_;
};

}  // namespace tactus::detail
