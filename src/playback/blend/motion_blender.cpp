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

[[gnu::noinline]] void normalize_turn(FineMotion& motion) {
  if (motion.rotation != no_turn) {
    motion.rotation = renormalized(motion.rotation);
  }
}

void add_weighted(Vec3& sum, const Vec3& move, Fixed weight) {
  sum = sum + move * weight;
}

void normalize_turn(Vec3& /*move*/) {}

}  // namespace

FineMotion scaled(const FineMotion& motion, Fixed weight) {
  FineMotion part;
  add_weighted(part, motion, weight);
  normalize_turn(part);
  return part;
}

MotionBlender::MotionBlender(const LibraryData& library, const BlendPlan& plan) : time_(plan.time) {
  const auto add_clip = [&](const SampleClip& sample) {
    const std::uint32_t index = sample.playhead.clip;
    if (index != none && library.clips[index].has_motion) {
      const LibraryClip& clip = library.clips[index];
      const MovingClip& added = clips_.add(MovingClip{{clip, sample.playhead},
                                                      sample.source.velocity(),
                                                      &sample.source,
                                                      motion_mask(sample.layer, clip)});
      only_translates_ &= added.cursor.only_translates();
    }
  };
  const auto end_layer = [&](Fixed weight, bool adds) {
    layers_.add(MovingLayer{clips_.size(), weight, adds});
  };
  interpret(plan, Overloaded{
                      add_clip,
                      [&](const Replace& /*replace*/) { end_layer(1, false); },
                      [&](const Mix& mix) { end_layer(mix.weight.amount, false); },
                      [&](const Add& add) { end_layer(add.weight.amount, true); },
                  });
}

template <typename Move>
Move MotionBlender::blend_at(Fixed time) {
  Move below;
  MovingClip* clip = clips_.begin();
  uncovered_ = 1;
  for (const MovingLayer& layer : layers_) {
    Move own;
    Fixed coverage;
    for (; clip != clips_.begin() + layer.end; ++clip) {
      Fixed share = clip->source->share_at(time);
      if (clip->mask != 1) {
        share *= clip->mask;
      }
      if constexpr (std::is_same_v<Move, Vec3>) {
        add_weighted(own, clip->cursor.translate(clip->velocity.raw()), share);
      } else {
        add_weighted(own, clip->cursor.move(clip->velocity.raw()), share);
      }
      coverage += share;
    }
    normalize_turn(own);
    if (&layer == layers_.begin() && layer.weight == 1) {
      below = own;
      uncovered_ = layer.adds ? 1 : 1 - coverage;
      continue;
    }
    const Fixed left = layer.adds ? 1 : 1 - layer.weight * coverage;
    const Move old = std::exchange(below, {});
    add_weighted(below, old, left);
    add_weighted(below, own, layer.weight);
    normalize_turn(below);
    uncovered_ *= left;
  }
  return below;
}

[[gnu::flatten]] void MotionBlender::add_tick(FineMotion& total) {
  // Shares at the middle of the tick sum a straight fade exactly.
  const Fixed middle = std::exchange(time_, time_ + 1) + Fixed::ratio(1, 2);
  if (only_translates_ && total.rotation == no_turn) {
    total.position = total.position + blend_at<Vec3>(middle);
  } else {
    total = followed_by(total, blend_at<FineMotion>(middle));
  }
}

}  // namespace tactus::detail
