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

/// The result points into `plan`, which this fills.
MotionSource find_source(const LibraryData& library, const EntityState& state, BlendPlan& plan) {
  resolve(library, state, state.motion[0].tick, PlanTarget::motion, plan);
  MotionSource source;
  for (const BlendOp& op : plan.ops) {
    if (const auto* blend = std::get_if<BlendClips>(&op)) {
      const auto moves = [&](const GraphClip& clip) {
        return clip.playhead.rate != 0 && library.clips[clip.playhead.clip].travels;
      };
      source.is_blend |=
          source.clip != nullptr || std::ranges::any_of(plan.clips_of(*blend), moves);
    }
    const auto* sample = std::get_if<SampleClip>(&op);
    if (sample == nullptr || sample->playhead.clip == none) {
      continue;
    }
    const LibraryClip& clip = library.clips[sample->playhead.clip];
    const Fixed weight =
        clip.has_motion ? sample->layer.amount * motion_mask(sample->layer, clip) : 0;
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

void sum_blend(const LibraryData& library, const BlendPlan& plan, Tick tick, MotionTotals& totals) {
  MotionBlender blender(library, plan);

  // Only a forged state is further behind.
  for (Tick left = std::min(tick - totals.tick, max_summed_ticks); left > 0; --left) {
    if (left == 1) {
      totals.before_last_tick = totals.total;
    }
    blender.add_tick(totals.total);
  }
  totals.tick = tick;
}

/// Most states show at a glance that they are no blend, and need no plan.
bool may_blend(const LibraryData& library, const EntityState& state) {
  const auto is_not_plain = [&](const Controller& controller) {
    const Settings& settings = controller.settings;
    return (controller.entries.size() > 1 || settings.weight != 1 || settings.mask != none ||
            settings.mixing != Mixing::replace || !controller.graphs.empty() ||
            (!controller.entries.empty() &&
             progress_at(controller, 0, state.motion[0].tick) != 1)) &&
           has_motion(library, controller);
  };
  return !state.motion.empty() && std::ranges::any_of(state.controllers, is_not_plain);
}

}  // namespace

Tick motion_due(const LibraryData& library, const EntityState& state) {
  BlendPlan plan;
  const bool is_blend = may_blend(library, state) && find_source(library, state, plan).is_blend;
  return is_blend ? state.motion[0].tick + max_summed_ticks : never;
}

void run_motion_tick(Step& step) {
  EntityState& state = step.state;
  if (state.motion.empty() || step.tick < state.motion[0].tick + max_summed_ticks ||
      !may_blend(step.library, state)) {
    return;
  }
  BlendPlan plan;
  if (find_source(step.library, state, plan).is_blend) {
    sum_blend(step.library, plan, step.tick, state.motion[0]);
    step.changed = true;
  }
}

MotionTotals totals_at(const LibraryData& library, const EntityState& state, Tick tick) {
  if (state.motion.empty() || state.motion[0].tick == tick) {
    return state.motion.empty() ? MotionTotals{tick} : state.motion[0];
  }
  const MotionTotals& stored = state.motion[0];
  BlendPlan plan;
  const MotionSource source = find_source(library, state, plan);
  const SampleClip* sample = source.clip;
  if (source.is_blend) {
    MotionTotals totals = stored;
    sum_blend(library, plan, tick, totals);
    return totals;
  }
  if (sample == nullptr) {
    return {tick, stored.total, stored.total};
  }
  // Each from the stored totals, so that one tick's total is the next tick's total before.
  const MotionCursor start(library.clips[sample->playhead.clip], sample->playhead);
  const auto total_after = [&, velocity = sample->source.velocity()](Tick ticks) {
    return followed_by(stored.total,
                       MotionCursor(start).move(wide_multiply(ticks, velocity.raw())));
  };
  return {tick, total_after(tick - 1 - stored.tick), total_after(tick - stored.tick)};
}

void update_motion(const LibraryData& library, EntityState& state, Tick tick) {
  if (library.has_motion || !state.motion.empty()) {
    state.motion.assign(1, totals_at(library, state, tick));
  }
}

void add_carried_motion(const LibraryData& library, EntityState& state,
                        const Controller& controller, Fixed distance, Fixed faded) {
  const BlendEntry& entry = controller.entries.back();
  const LibraryClip& clip = library.clips[entry.playhead.clip];
  if (!clip.travels || distance == 0) {
    return;
  }
  // The controllers above have yet to have this tick.
  MotionTotals& totals = state.motion[0];
  BlendPlan plan;
  Resolver resolver(library, library.joint_assets, state, totals.tick - 1, PlanTarget::motion,
                    plan);
  for (const Controller* next = &controller + 1; next != state.controllers.end(); ++next) {
    resolver.add_controller(*next);
  }
  MotionBlender above(library, plan);
  FineMotion unused;
  above.add_tick(unused);

  const Weight layer = resolver.weight_of(controller);
  const Fixed share =
      progress_of(entry.fade, std::max(entry.fade.elapsed, faded / 2), entry.fade.length);
  const Fixed weight = share * motion_mask(layer, clip) * layer.amount * above.uncovered();
  const FineMotion move = MotionCursor(clip, entry.playhead).move(distance.raw());
  totals.total = followed_by(totals.total, scaled(move, weight));
}

}  // namespace tactus::detail
