#include "playback/step/root_motion.hpp"

#include "playback/blend/motion_blender.hpp"
#include "playback/blend/resolve.hpp"
#include "playback/blend/travel.hpp"
#include "playback/state/controller_clock.hpp"

namespace tactus::detail {
namespace {

/// What moves an entity, from the tick of its totals on.
struct MotionSource {
  /// Unless it is a blend: the clip that does, or null if nothing does.
  const SampleClip* clip = nullptr;
  bool is_blend = false;
};

/// `plan` is resolved for it.
MotionSource find_source(const LibraryData& library, const EntityState& state, BlendPlan& plan) {
  resolve(library, state, state.motion[0].tick, PlanTarget::motion, plan);
  MotionSource source;
  for (const BlendOp& op : plan.ops) {
    const auto* sample = std::get_if<SampleClip>(&op);
    if (sample == nullptr || sample->playhead.clip == none) {
      continue;
    }
    const LibraryClip& clip = library.clips[sample->playhead.clip];
    const Fixed weight =
        clip.has_motion ? motion_weight(sample->layer.amount, sample->layer, clip) : 0;
    if (weight == 0) {
      continue;
    }
    const Fixed velocity = sample->source.velocity();
    const bool moves = clip.travels && velocity != 0 && sample->playhead.span != 0 &&
                       !is_at_end(sample->playhead, velocity);
    if (sample->source.is_alone_from(state.motion[0].tick) && weight == 1 &&
        sample->mixing == Mixing::replace) {
      source = {moves ? sample : nullptr};
    } else {
      source.is_blend |= moves || source.clip != nullptr;
    }
  }
  return source;
}

MotionTotals sum_blend(const LibraryData& library, const BlendPlan& plan, MotionTotals totals,
                       Tick tick) {
  // Only a forged state is further behind.
  const Tick end = std::min(tick, totals.tick + max_summed_ticks);
  while (totals.tick < end) {
    MotionBlender blender(library);
    blender.add(plan, totals.tick + 1);
    totals = after_tick(totals, blender.finish());
  }
  totals.tick = tick;
  return totals;
}

}  // namespace

Tick motion_due(const LibraryData& library, const EntityState& state) {
  BlendPlan plan;
  const bool is_blend = !state.motion.empty() && find_source(library, state, plan).is_blend;
  return is_blend ? state.motion[0].tick + max_summed_ticks : never;
}

MotionTotals totals_at(const LibraryData& library, const EntityState& state, Tick tick) {
  if (state.motion.empty() || state.motion[0].tick == tick) {
    return state.motion.empty() ? MotionTotals{tick} : state.motion[0];
  }
  const MotionTotals& stored = state.motion[0];
  BlendPlan plan;
  const auto [sample, is_blend] = find_source(library, state, plan);
  if (is_blend) {
    return sum_blend(library, plan, stored, tick);
  }
  if (sample == nullptr) {
    return {tick, stored.total, stored.total};
  }
  const Playhead& playhead = sample->playhead;
  const Fixed velocity = sample->source.velocity();
  const auto total_after = [&](Tick ticks) {
    const Wide distance = wide_multiply(ticks, velocity.raw());
    return followed_by(stored.total, travel(library.clips[playhead.clip], playhead, distance));
  };
  return {tick, total_after(tick - 1 - stored.tick), total_after(tick - stored.tick)};
}

MotionTotals after_tick(const MotionTotals& totals, const FineMotion& move) {
  return {totals.tick + 1, totals.total, followed_by(totals.total, move)};
}

void update_motion(const LibraryData& library, EntityState& state, Tick tick) {
  if (library.has_motion || !state.motion.empty()) {
    state.motion.assign(1, totals_at(library, state, tick));
  }
}

}  // namespace tactus::detail
