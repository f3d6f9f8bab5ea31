#pragma once

#include <span>

#include "bake/budget.hpp"
#include "bake/joints/curves.hpp"
#include "bake/joints/proportions.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::detail {

/// Plays baked clips with the real runtime and compares them with their source.
class PlaybackCheck {
 public:
  PlaybackCheck(const Rig& rig, const Proportions& proportions, BakeBudget& budget);

  /// The worst error, in source units, at `times` and at probes between them.
  /// Stops early once that passes `limit`.
  double worst_error(const ClipCurves& curves, const Clip& baked, std::span<const Instant> times,
                     double limit);

 private:
  double error_at(const ClipCurves& curves, const Clip& baked, Instant instant);

  const Proportions& proportions_;
  BakeBudget& budget_;
  Poser poser_;
  ModelPose pose_;
  ExactPose exact_;
  ExactPose played_;
};

}  // namespace tactus::detail
