// The part of a blend plan that a graph gives: the clips that its last step showed.

#include "playback/blend/resolve.hpp"
#include "playback/graph/graph_data.hpp"
#include "playback/graph/graph_runs.hpp"
#include "playback/nodes/node_driver.hpp"
#include "playback/state/controller_clock.hpp"
#include "tactus/math/compiler.hpp"

namespace tactus::detail {
namespace {

bool is_drawn(const ShownNode& shown) {
  return !shown.only_moves;
}

/// Whether a step has only moved the same clips on, and changed their weights.
bool goes_on_to(const GraphData& graph, const GraphRun& run, const GraphRun& next) {
  const auto continues = [&](const ShownNode& before, const ShownNode& after) {
    const GraphNode& node = graph.nodes[after.node];
    const bool has_jumped = node.is_clip && next.clips[node.slot].step == 0 &&
                            next.clips[node.slot].phase != run.clips[node.slot].phase;
    return before.node == after.node && before.depth == after.depth && is_drawn(before) &&
           is_drawn(after) && !has_jumped;
  };
  return std::ranges::equal(run.shown, next.shown, continues);
}

}  // namespace

void Resolver::add_graph(const Controller& controller, std::size_t entry, const Weight& layer) {
  const GraphData& graph = *graph_of(library_, controller, entry);
  const auto first = static_cast<std::uint32_t>(plan_.graph_clips.size());
  if (const GraphRun* run = find_run(controller, entry)) {
    const bool moves = is_running(controller, entry);
    if (moves && run->activity != Activity::steady && time_ != floor(time_) &&
        target_ != PlanTarget::motion) {
      add_between_steps(controller, *run, graph);
    } else {
      add_shown(graph, *run, run->shown, moves ? time_ - run->tick : 0, 1);
    }
    for (std::size_t index = first; index < plan_.graph_clips.size() && !moves; ++index) {
      plan_.graph_clips[index].playhead.rate = 0;
    }
  }
  const auto count = static_cast<std::uint32_t>(plan_.graph_clips.size()) - first;
  plan_.ops.add(BlendClips{&graph,
                           &assets_.mask_groups,
                           first,
                           count,
                           controller.settings.mixing,
                           layer,
                           {controller, entry, 0}});
  if (nodes() != nullptr) {
    add_scripted_clips(controller, entry, first);
  }
}

TACTUS_NOINLINE void Resolver::add_scripted_clips(const Controller& controller, std::size_t entry,
                                                  std::size_t first) {
  const auto end_of_ops = [&] { return static_cast<std::uint32_t>(plan_.ops.size()); };
  const std::uint32_t start = end_of_ops();
  for (std::size_t index = first; index < plan_.graph_clips.size(); ++index) {
    if (GraphClip& shown = plan_.graph_clips[index]; shown.node->clip.is_scripted) {
      shown.first_op = end_of_ops();
      nodes()->resolve_node(*this, controller, entry, shown);
      shown.op_count = end_of_ops() - shown.first_op;
    }
  }
  std::get<BlendClips>(plan_.ops[start - 1]).op_count = end_of_ops() - start;
}

// The state already has the inputs of the next step, so this tries it and blends towards it.
void Resolver::add_between_steps(const Controller& controller, const GraphRun& run,
                                 const GraphData& graph) {
  const Tick tick = floor(time_);
  const Fixed share = time_ - tick;
  GraphRun& next = plan_.next_step = run;
  try_next_step(library_, state_, controller, tick, next);
  if (goes_on_to(graph, run, next)) {
    for (std::size_t index = 0; index < next.shown.size(); ++index) {
      next.shown[index].weight = lerp(run.shown[index].weight, next.shown[index].weight, share);
    }
    add_shown(graph, run, next.shown, share - 1, 1);
  } else if (target_ == PlanTarget::properties) {
    // Half of one sprite's frame and half of another's is neither.
    add_shown(graph, run, run.shown, time_ - run.tick, 1);
  } else {
    add_shown(graph, run, run.shown, time_ - run.tick, 1 - share);
    add_shown(graph, next, next.shown, share - 1, share);
  }
}

std::uint32_t Resolver::add_factor(std::uint32_t outer, std::uint32_t mask, Fixed inside,
                                   Fixed outside) {
  plan_.factors.add(MaskFactor{outer, &library_.masks[mask], assets_.masks[mask], inside, outside});
  return static_cast<std::uint32_t>(plan_.factors.size() - 1);
}

TACTUS_FLATTEN void Resolver::add_shown(const GraphData& graph, const GraphRun& run,
                                        std::span<const ShownNode> shown, Fixed ticks,
                                        Fixed scale) {
  // The factor at each depth of covers. Clips with the same masks share theirs, and blend quicker.
  SmallVector<std::uint32_t, limits::graph_depth> covers;
  const GraphNode* before = nullptr;
  std::uint32_t factor = none;
  std::uint32_t cover_before = none;
  for (const ShownNode& one : shown) {
    const GraphNode& node = graph.nodes[one.node];
    covers.shrink_to(covers.begin() + std::min<std::size_t>(covers.size(), one.depth));
    const std::uint32_t cover = covers.size() != 0 ? covers.end()[-1] : none;
    if (!node.is_clip) {
      covers.add(add_factor(cover, node.mask, one.weight, 1));
      continue;
    }
    if (one.only_moves && target_ != PlanTarget::motion) {
      continue;
    }
    if (before == nullptr || cover != cover_before || before->clip.masks != node.clip.masks) {
      factor = cover;
      for (const std::uint32_t mask : node.clip.masks) {
        factor = add_factor(factor, mask, 1, 0);
      }
    }
    before = &node;
    cover_before = cover;

    const ClipState& state = run.clips[node.slot];
    GraphClip& clip =
        plan_.graph_clips.emplace(&node, node.clip.playhead, one.weight * scale, factor,
                                  static_cast<std::uint32_t>(plan_.parts.size()));
    clip.is_added = node.clip.is_added;
    clip.is_heard = state.is_heard;
    clip.has_lapped = state.has_lapped;
    clip.playhead.phase = one.phase;
    clip.playhead.rate = one.step;

    // Root motion is measured back from the end of a tick.
    const Fixed ahead = target_ == PlanTarget::motion ? ticks + 1 : ticks;
    if (ahead != 0 && node.clip.can_move()) {
      clip.playhead.move(distance_in(ahead, one.step));
    }
    if (target_ != PlanTarget::motion) {
      const Playhead& playhead = clip.playhead;
      clip.part_count =
          add_parts(playhead.clip, playhead.position(), playhead.loop == LoopMode::loop);
    }
  }
}

}  // namespace tactus::detail
