#include "bake/joints/playback_check.hpp"

#include <algorithm>
#include <cmath>

#include "pack/pose_access.hpp"
#include "pose/kernel/model_layout.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail {

PlaybackCheck::PlaybackCheck(const Rig& rig, const Proportions& proportions, BakeBudget& budget)
    : proportions_(proportions), budget_(budget), poser_(rig), pose_(rig) {
  played_.model.resize(rig.joint_count());
  played_.morphs.resize(rig.morph_count());
}

double PlaybackCheck::worst_error(const ClipCurves& curves, const Clip& baked,
                                  std::span<const Instant> times, double limit) {
  double worst = error_at(curves, baked, 0);
  for (std::size_t frame = 1; frame < times.size() && worst <= limit; ++frame) {
    for (const Instant probe : probes_between(times[frame - 1], times[frame])) {
      worst = std::max(worst, error_at(curves, baked, probe));
    }
    worst = std::max(worst, error_at(curves, baked, times[frame]));
    budget_.report(curves, times[frame]);
  }
  return worst;
}

double PlaybackCheck::error_at(const ClipCurves& curves, const Clip& baked, Instant instant) {
  const Layer layer{.clip = &baked, .position = Fixed::from_raw(instant)};
  or_refuse(poser_.pose({&layer, 1}, pose_));
  for (std::size_t joint = 0; joint < played_.model.size(); ++joint) {
    played_.model[joint] = pose_.matrix(joint);
  }
  for (std::size_t morph = 0; morph < played_.morphs.size(); ++morph) {
    const std::size_t slot = model_morph_slot(pose_.rig().data(), morph);
    played_.morphs[morph] = std::ldexp(PoseAccess::values(pose_)[slot], -morph_bits);
  }
  curves.evaluate(instant, exact_);
  return proportions_.error(exact_, played_);
}

}  // namespace tactus::detail
