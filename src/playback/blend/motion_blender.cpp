#include "playback/blend/motion_blender.hpp"

#include "playback/blend/godot_motion.hpp"
#include "playback/graph/graph_data.hpp"
#include "playback/state/controller_clock.hpp"
#include "tactus/math/compiler.hpp"

namespace tactus::detail {
namespace {

/// Sums rotations as their differences from no turn, the shorter way. Normalise afterwards.
TACTUS_NOINLINE void add_weighted(FineMotion& sum, const FineMotion& motion, Fixed weight) {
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

TACTUS_NOINLINE void normalize_turn(FineMotion& motion) {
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

Fixed motion_weight(const LibraryData& library, const BlendPlan& plan, const GraphClip& shown) {
  const LibraryClip& clip = library.clips[shown.playhead.clip];
  if (!clip.has_motion) {
    return 0;
  }
  const std::uint32_t joint = clip.tracks->motion.joint;
  return joint != none ? plan.weight_at_lane(shown, joint)
                       : plan.weight_at_track(shown, hash_text(root_motion_track));
}

MotionBlender::MotionBlender(const LibraryData& library, const BlendPlan& plan)
    : library_(library), plan_(plan), time_(plan.time) {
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
  const auto add_graph = [&](const BlendClips& blend) {
    clips_.add(MovingClip{.source = &blend.source, .mask = 1, .graph = &blend});
    only_translates_ = false;
  };
  const auto end_layer = [&](Fixed weight, bool adds) {
    layers_.add(MovingLayer{clips_.size(), weight, adds});
  };
  interpret(plan, Overloaded{
                      add_clip,
                      add_graph,
                      [&](const Replace& /*replace*/) { end_layer(1, false); },
                      [&](const Mix& mix) { end_layer(mix.weight.amount, false); },
                      [&](const Add& add) { end_layer(add.weight.amount, true); },
                  });
}

MotionBlender::GraphMove MotionBlender::move_of(const BlendClips& blend) const {
  const GraphData& graph = *blend.graph;
  GraphMove sum;
  Fixed total;
  for (const GraphClip& shown : plan_.clips_of(blend)) {
    total += motion_weight(library_, plan_, shown);
  }
  for (const GraphClip& shown : plan_.clips_of(blend)) {
    const LibraryClip& clip = library_.clips[shown.playhead.clip];
    Fixed weight = motion_weight(library_, plan_, shown);
    weight = graph.rules == Graph::Rules::godot_normalized && total != 0 ? weight / total : weight;
    weight *= motion_mask(blend.layer, clip);
    sum.coverage += shown.is_added ? 0 : weight;
    const Fixed step = shown.playhead.rate;
    if (weight == 0 || !clip.travels || step == 0) {
      continue;
    }
    Playhead playhead = shown.playhead;
    playhead.move(distance_in(time_ - 1 - plan_.time, step));
    if (graph.follows_godot()) {
      fold_move(godot_move(clip, graph, *shown.node, playhead), weight, sum.motion);
    } else {
      playhead.move(-step.raw());
      add_weighted(sum.motion, MotionCursor(clip, playhead).move(step.raw()), weight);
    }
  }
  normalize_turn(sum.motion);
  sum.coverage = std::clamp<Fixed>(sum.coverage, 0, 1);
  return sum;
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
      } else if (clip->graph != nullptr) {
        const GraphMove move = move_of(*clip->graph);
        add_weighted(own, move.motion, share);
        share *= move.coverage;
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

TACTUS_FLATTEN void MotionBlender::add_tick(FineMotion& total) {
  // Shares at the middle of the tick sum a straight fade exactly.
  const Fixed middle = std::exchange(time_, time_ + 1) + Fixed::ratio(1, 2);
  if (only_translates_ && total.rotation == no_turn) {
    total.position = total.position + blend_at<Vec3>(middle);
  } else {
    total = followed_by(total, blend_at<FineMotion>(middle));
  }
}

}  // namespace tactus::detail
