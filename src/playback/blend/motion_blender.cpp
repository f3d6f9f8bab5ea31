#include "playback/blend/motion_blender.hpp"

#include "playback/blend/travel.hpp"
#include "playback/state/controller_clock.hpp"

namespace tactus::detail {
namespace {

/// Sums rotations as their differences from no turn, the shorter way. Normalise afterwards.
void add_weighted(FineMotion& sum, const FineMotion& motion, Fixed weight) {
  sum.position = sum.position + motion.position * weight;
  if (motion.scale != Vec3()) {
    sum.scale = sum.scale + motion.scale * weight;
  }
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

}  // namespace

void MotionBlender::add(const BlendPlan& plan, Tick tick) {
  const auto end_layer = [&](const Weight& weight, bool adds) {
    normalize_turn(own_);
    weight_ = weight;
    adds_ = adds;
  };
  interpret(plan, Overloaded{
                      [&](const Push& push) {
                        if (push.start != Push::Start::sibling) {
                          close_layer();
                        }
                      },
                      [&](const SampleClip& sample) {
                        add_clip(sample, tick - 1 - floor(plan.time), tick);
                      },
                      [&](const Replace& /*replace*/) { end_layer({}, false); },
                      [&](const Mix& mix) { end_layer(mix.weight, false); },
                      [&](const Add& add) { end_layer(add.weight, true); },
                  });
}

void MotionBlender::add_clip(const SampleClip& sample, Tick ticks_since_plan, Tick tick) {
  if (sample.playhead.clip == none || !library_.clips[sample.playhead.clip].has_motion) {
    return;
  }
  // Shares at the middle of the tick sum a straight fade exactly.
  const LibraryClip& clip = library_.clips[sample.playhead.clip];
  const Fixed share =
      motion_weight(sample.source.share_at(tick - Fixed::ratio(1, 2)), sample.layer, clip);
  const Fixed velocity = sample.source.velocity();
  if (share != 0) {
    Playhead playhead = sample.playhead;
    playhead.move(wide_multiply(ticks_since_plan, velocity.raw()));
    add_weighted(own_, travel(clip, playhead, velocity.raw()), share);
    coverage_ += share;
  }
}

void MotionBlender::follow(const Playhead& playhead, Fixed distance, Fixed share) {
  const LibraryClip& clip = library_.clips[playhead.clip];
  FineMotion part;
  add_weighted(part, travel(clip, playhead, distance.raw()), motion_weight(share, weight_, clip));
  normalize_turn(part);
  own_ = followed_by(own_, part);
}

void MotionBlender::close_layer() {
  if (coverage_ == 0 && own_ == FineMotion()) {
    return;
  }
  if (weight_.amount == 1 && below_ == FineMotion()) {
    below_ = own_;
  } else {
    FineMotion sum;
    add_weighted(sum, below_, adds_ ? 1 : 1 - weight_.amount * coverage_);
    add_weighted(sum, own_, weight_.amount);
    normalize_turn(sum);
    below_ = sum;
  }
  own_ = {};
  coverage_ = 0;
}

FineMotion MotionBlender::finish() {
  close_layer();
  return below_;
}

}  // namespace tactus::detail
