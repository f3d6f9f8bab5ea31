#include "playback/saving/state_check.hpp"

#include "playback/graph/graph_data.hpp"
#include "playback/step/pending_undos.hpp"

namespace tactus::detail {
namespace {

bool has_clip(const StoredCue& cue) {
  return cue.playhead.clip != none;
}

bool suits_mixing(const Settings& settings) {
  return settings.weight >= 0 || settings.mixing != Mixing::replace;
}

template <typename Items, typename Key>
bool rises(const Items& items, Key key) {
  return std::ranges::adjacent_find(items, std::greater_equal(), key) == items.end();
}

bool suits_its_graph(const GraphRun& run, const GraphData& graph) {
  const auto can_show = [&](const ShownNode& shown) {
    return graph.nodes[shown.node].is_clip || graph.nodes[shown.node].mask != none;
  };
  for (std::size_t slot = 0; slot < run.selectors.size(); ++slot) {
    const SelectorState& state = run.selectors[slot];
    const bool needs_state = graph.first_selectors[slot].current != none;
    if ((state.leader != none && !graph.nodes[state.leader].is_clip) ||
        (needs_state && state.current == none)) {
      return false;
    }
  }
  return std::ranges::all_of(run.shown, can_show) && std::ranges::all_of(run.outgoing, can_show);
}

const char* find_in_graphs(const Controller& controller, const LibraryData& library, Tick now) {
  if (!rises(controller.graphs, &GraphRun::entry)) {
    return "a controller's graphs are out of order";
  }
  for (const GraphRun& run : controller.graphs) {
    const GraphData& graph = *graph_of(library, controller, run.entry);
    if (run.tick > now || !suits_its_graph(run, graph)) {
      return "the state of a graph does not suit it";
    }
    const auto has_no_clip = [&](const PendingUndo& undo) {
      return !graph.nodes[undo.node].is_clip;
    };
    if (run.entry + 1 == controller.entries.size() &&
        std::ranges::any_of(controller.pending_undos, has_no_clip)) {
      return "the state of a graph does not suit it";
    }
  }
  const bool has_unstarted =
      controller.is_playing() && find_run(controller, controller.entries.size() - 1) == nullptr &&
      graph_of(library, controller, controller.entries.size() - 1) != nullptr;
  return has_unstarted && !controller.pending_undos.empty()
             ? "a graph has events from before it started"
             : nullptr;
}

/// A new bake may have made a clip shorter.
void fit_to_graph(GraphRun& run, const GraphData& graph) {
  const auto fit = [](Fixed& phase, const ClipNode& clip, Fixed span) {
    const Fixed lap = clip.playhead.loop == LoopMode::pingpong ? 2 * span : span;
    phase = clip.counts_on ? phase : std::clamp<Fixed>(phase, 0, lap);
  };
  for (std::size_t slot = 0; slot < run.clips.size(); ++slot) {
    const ClipNode& clip = graph.nodes[graph.clip_nodes[slot]].clip;
    fit(run.clips[slot].phase, clip, clip.span);
    run.clips[slot].step =
        std::clamp<Fixed>(run.clips[slot].step, -limits::ticks_per_clip, limits::ticks_per_clip);
  }
  for (std::vector<ShownNode>* list : {&run.shown, &run.outgoing}) {
    for (ShownNode& shown : *list) {
      const ClipNode& clip = graph.nodes[shown.node].clip;
      fit(shown.phase, clip, clip.playhead.span);
    }
  }
}

const char* find_in_controller(const Controller& controller, const LibraryData& library, Tick now) {
  const auto is_overdone = [](const BlendEntry& entry) {
    return entry.fade.elapsed > entry.fade.longest();
  };
  const auto is_stray = [&](const auto& value) { return value.entry >= controller.entries.size(); };
  const auto id_of = [&](const NextClip& link) { return library.clips[link.clip].id; };
  if (controller.anchor > now || (controller.run.machine != none && controller.run.entered > now)) {
    return "a controller was changed after the state was saved";
  }
  if (controller.name == none) {
    return "a controller has no name";
  }
  if (!suits_mixing(controller.settings)) {
    return "a controller that replaces has a negative weight";
  }
  if (std::ranges::any_of(controller.entries, is_overdone)) {
    return "a fade has gone past its end";
  }
  if (!std::ranges::all_of(controller.queue, has_clip) || !rises(controller.next_clips, id_of)) {
    return "a controller's queue or set-nexts are not valid";
  }
  if (std::ranges::any_of(controller.captures, is_stray) ||
      std::ranges::any_of(controller.children, is_stray) ||
      ((!controller.pending_undos.empty() || controller.play.has_pending_start) &&
       (!controller.is_playing() || controller.is_waiting(now)))) {
    return "a controller has captures or events for a clip that it is not playing";
  }
  return find_in_graphs(controller, library, now);
}

bool has_unit_rotations(const MotionTotals& totals) {
  const auto is_unit = [](const FineMotion& motion) {
    return length(motion.rotation).to_fixed() == 1;
  };
  return is_unit(totals.total) && is_unit(totals.before_last_tick);
}

}  // namespace

bool is_complete(const TimedCommand& command) {
  const auto* play = std::get_if<ResolvedPlay>(&command.resolved);
  const auto* queue = std::get_if<ResolvedQueue>(&command.resolved);
  const auto* settings = std::get_if<Settings>(&command.resolved);
  return (command.controller == none) == is_for_entity(command.resolved) &&
         (play == nullptr || has_clip(play->cue)) && (queue == nullptr || has_clip(queue->cue)) &&
         (settings == nullptr || suits_mixing(*settings));
}

const char* find_contradiction(const EntityState& state, const LibraryData& library, Tick now) {
  const ControllerList& controllers = state.controllers;
  for (const Controller& controller : controllers) {
    if (const char* fault = find_in_controller(controller, library, now)) {
      return fault;
    }
    if (std::ranges::count(controllers, controller.name, &Controller::name) != 1) {
      return "two controllers have one name";
    }
  }
  const auto order_of = [](const Controller& controller) { return controller.settings.order; };
  const auto id_of = [&](const auto& set) { return library.parameters[set.parameter].id; };
  if (!std::ranges::is_sorted(controllers, {}, order_of) || !rises(state.parameters, id_of) ||
      !rises(state.fades, id_of)) {
    return "its controllers or parameters are out of order";
  }
  if (!std::ranges::all_of(state.deferred, is_complete)) {
    return "a deferred command is not valid";
  }
  if (!std::ranges::all_of(state.motion, has_unit_rotations)) {
    return "its root motion is not a rotation";
  }
  if (!state.motion.empty() && state.motion[0].tick > now) {
    return "its root motion is for the wrong tick";
  }
  return nullptr;
}

void fit_to_clips(EntityState& state, const LibraryData& library, Tick now) {
  std::erase_if(state.held_properties,
                [](const HeldProperties& held) { return held.clip == none; });
  for (Controller& controller : state.controllers) {
    if (has_motion(library, controller)) {
      // A new bake may have given its clip root motion.
      state.motion.resize(1, {now});
      state.motion[0].tick = std::max(state.motion[0].tick, controller.anchor);
    }
    for (BlendEntry& entry : controller.entries) {
      // A loop may rest at its very end, which moving there would wrap.
      Playhead& playhead = entry.playhead;
      entry.is_paced = playhead.clip != none && library.clips[playhead.clip].is_paced;
      if (playhead.phase != playhead.span) {
        playhead.move(std::exchange(playhead.phase, 0).raw());
      }
    }
    for (GraphRun& run : controller.graphs) {
      fit_to_graph(run, *graph_of(library, controller, run.entry));
    }
    std::erase_if(controller.pending_undos, [&](const PendingUndo& undo) {
      return !find_key_of(library.clips[clip_with_undos(library, controller, undo.node)], undo);
    });
  }
}

}  // namespace tactus::detail
