#include "playback/blend/motion_blender.hpp"

namespace tactus::detail {
namespace {

/// Sums rotations as their differences from no turn, the shorter way. Normalise afterwards.
[[gnu::noinline]] void add_weighted(FineMotion& sum, const FineMotion& motion, Fixed weight) {
  sum.position = sum.position + motion.position * weight;
  sum.scale = sum.scale + motion.scale * weight;
  if (motion.rotation == no_turn) {
    return;
  }
  const Precise side = motion.rotation[3] < 0 ? -1 : 1;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    sum.rotation[axis] = sum.rotation[axis] + side * motion.rotation[axis] * Precise(weight);
  }
  sum.rotation[3] = sum.rotation[3] + (side * motion.rotation[3] - 1) * Precise(abs(weight));
}

void normalize_turn(FineMotion& motion) {
  if (motion.rotation != no_turn) {
    motion.rotation = renormalized(motion.rotation);
  }
}

/// Null unless it has root motion.
const LibraryClip* clip_with_motion(const LibraryData& library, const SampleClip& sample) {
  const std::uint32_t clip = sample.playhead.clip;
  return clip != none && library.clips[clip].has_motion ? &library.clips[clip] : nullptr;
}

}  // namespace

FineMotion scaled(const FineMotion& motion, Fixed weight) {
  FineMotion part;
  add_weighted(part, motion, weight);
  normalize_turn(part);
  return part;
}

MotionBlender::MotionBlender(const LibraryData& library, const BlendPlan& plan)
    : library_(library), plan_(plan), time_(plan.time) {
  interpret(plan, [&](const SampleClip& sample) {
    if (const LibraryClip* clip = clip_with_motion(library, sample)) {
      clips_.add(MovingClip{{*clip, sample.playhead}, sample.source.velocity()});
    }
  });
}

[[gnu::flatten]] FineMotion MotionBlender::next_tick() {
  // Shares at the middle of the tick sum a straight fade exactly.
  const Fixed middle = std::exchange(time_, time_ + 1) + Fixed::ratio(1, 2);
  MovingClip* moving = clips_.begin();
  FineMotion below;
  FineMotion layer;
  Fixed coverage;
  bool is_lowest = true;
  uncovered_ = 1;

  const auto add_clip = [&](const SampleClip& sample) {
    if (const LibraryClip* clip = clip_with_motion(library_, sample)) {
      const Fixed share = motion_weight(sample.source.share_at(middle), sample.layer, *clip);
      auto& [cursor, velocity] = *moving++;
      if (cursor.only_translates()) {
        layer.position = layer.position + cursor.translate(velocity.raw()) * share;
      } else {
        add_weighted(layer, cursor.move(velocity.raw()), share);
      }
      coverage += share;
    }
  };
  const auto end_layer = [&](Fixed weight, bool adds) {
    const Fixed left = adds ? 1 : 1 - weight * coverage;
    normalize_turn(layer);
    if (std::exchange(is_lowest, false) && weight == 1) {
      below = layer;
    } else {
      const FineMotion old = std::exchange(below, {});
      add_weighted(below, old, left);
      add_weighted(below, layer, weight);
      normalize_turn(below);
    }
    uncovered_ *= left;
    layer = {};
    coverage = 0;
  };
  interpret(plan_, Overloaded{
                       add_clip,
                       [&](const Replace& /*replace*/) { end_layer(1, false); },
                       [&](const Mix& mix) { end_layer(mix.weight.amount, false); },
                       [&](const Add& add) { end_layer(add.weight.amount, true); },
                   });
  return below;
}

}  // namespace tactus::detail
