#include "playback/graph/graph_runs.hpp"

#include "playback/graph/graph_stepper.hpp"
#include "playback/step/root_motion.hpp"

namespace tactus::detail {
namespace {

Visit visit_of(const Controller& controller, std::size_t entry) {
  return {.delta = velocity_of(controller, controller.entries[entry].playhead.rate)};
}

void step_run(Step& step, Controller& controller, GraphRun& run, const Visit& visit) {
  const GraphData& graph = *graph_of(step.library, controller, run.entry);
  catch_up_run(graph, true, step.tick - 1, run);

  // Comparing its choices costs a copy, so that is skipped while the graph is being steered.
  const bool may_be_steady = run.activity != Activity::changing;
  SmallVector<SelectorState, 32> choices;
  for (std::size_t slot = 0; may_be_steady && slot < run.selectors.size(); ++slot) {
    choices.add(run.selectors[slot]);
  }
  GraphInputs inputs(step.library, step.state);
  GraphEvents events(step, controller, graph);
  const bool is_present = run.entry + 1 == controller.entries.size();
  const GraphOwner owner{step, controller};
  GraphStepper stepper(step.library, graph, run, inputs, is_present ? &events : nullptr, &owner);
  const bool only_moved_loops = stepper.step(visit);

  run.tick = step.tick;
  if (!only_moved_loops || (may_be_steady && !std::ranges::equal(choices, run.selectors))) {
    run.activity = Activity::changing;
  } else {
    run.activity = may_be_steady ? Activity::steady : Activity::settling;
  }
  for (const ParameterValue& written : inputs.written()) {
    write_parameter(step, written);
    step.changed = true;
  }
  step.has_stepped_graphs = true;
}

void start_run(Step& step, Controller& controller, std::size_t entry, Fixed delta) {
  const GraphData& graph = *graph_of(step.library, controller, entry);
  GraphRun& run = controller.graphs.emplace_back();
  run.tick = step.tick;
  run.entry = static_cast<std::uint32_t>(entry);
  run.clips.resize(graph.clip_nodes.size());
  run.selectors = graph.first_selectors;
  step_run(step, controller, run, Visit{.delta = delta}.seeking(0));
  step.changed = true;
}

/// The ticks until a steady clip reaches a seam, or a key that it fires.
Tick ticks_to_wake(const LibraryData& library, const GraphNode& node, const ClipState& state) {
  Playhead playhead = node.clip.playhead;
  playhead.span = node.clip.span;
  playhead.phase = state.phase;
  const EventTimes* keys = state.is_heard ? &library.clips[playhead.clip].key_times : nullptr;

  // A tick early, since Godot's nodes take a key that is nearly reached.
  return std::max<Tick>(ticks_to_event(playhead, state.step, keys) - 1, 1);
}

Tick run_due(const LibraryData& library, const GraphData& graph, const GraphRun& run) {
  if (run.activity != Activity::steady) {
    return run.tick + 1;
  }
  Tick due = never;
  for (std::size_t slot = 0; slot < run.clips.size(); ++slot) {
    const GraphNode& node = graph.nodes[graph.clip_nodes[slot]];
    if (run.clips[slot].step != 0 && !node.clip.counts_on) {
      due = std::min(due, run.tick + ticks_to_wake(library, node, run.clips[slot]));
    }
  }
  return due;
}

Tick entry_due(const LibraryData& library, const Controller& controller, std::size_t entry) {
  const GraphData* graph = graph_of(library, controller, entry);
  if (graph == nullptr) {
    return never;
  }
  const GraphRun* run = find_run(controller, entry);
  if (run == nullptr) {
    return entry + 1 == controller.entries.size() ? controller.play.start : never;
  }
  return is_running(controller, entry) ? run_due(library, *graph, *run) : never;
}

}  // namespace

bool is_running(const Controller& controller, std::size_t entry) {
  return !controller.paused &&
         (entry + 1 != controller.entries.size() || !controller.play.finished);
}

void run_graph_tick(Step& step) {
  bool has_root_motion = false;
  for (Controller& controller : step.state.controllers) {
    // The newest first, so that it is the one to take a request.
    for (std::size_t entry = controller.entries.size(); entry-- > 0;) {
      if (entry_due(step.library, controller, entry) > step.tick) {
        continue;
      }
      // One that has faded out is about to be dropped, and must not take a request with it.
      if (entry + 1 != controller.entries.size() &&
          entry < count_covered(controller, step.tick - 1)) {
        step.changed = true;
        break;
      }
      if (has_motion(step.library, controller) && !std::exchange(has_root_motion, true)) {
        update_motion(step.library, step.state, step.tick - 1);
      }
      const Visit visit = visit_of(controller, entry);
      GraphRun* run = find_run(controller, entry);
      run != nullptr ? step_run(step, controller, *run, visit)
                     : start_run(step, controller, entry, visit.delta);
    }
    if (step.has_stepped_graphs && controller.entries.size() > 1 &&
        count_covered(controller, step.tick) != 0) {
      step.changed = true;
    }
  }
  if (has_root_motion) {
    update_motion(step.library, step.state, step.tick);
  }
}

void start_graph(Step& step, Controller& controller) {
  const std::size_t present = controller.entries.size() - 1;
  if (graph_of(step.library, controller, present) != nullptr &&
      find_run(controller, present) == nullptr) {
    start_run(step, controller, present, 0);
  }
}

void exit_graph_states(Step& step, Controller& controller) {
  if (GraphRun* run = find_run(controller, controller.entries.size() - 1)) {
    const GraphData& graph = *graph_of(step.library, controller, run->entry);
    GraphInputs inputs(step.library, step.state);
    GraphEvents events(step, controller, graph);
    GraphStepper(step.library, graph, *run, inputs, &events).exit_states(0);
  }
}

void catch_up_run(const GraphData& graph, bool is_running, Tick tick, GraphRun& run) {
  const Tick ticks = tick - run.tick;
  if (ticks <= 0) {
    return;
  }
  run.tick = tick;
  if (!is_running) {
    return;
  }
  const auto move = [&](const GraphNode& node, Fixed span, Fixed& phase, Fixed step) {
    Playhead playhead{.loop = node.clip.playhead.loop, .span = span, .phase = phase};
    playhead.move(span != 0 || node.clip.counts_on ? wide_multiply(ticks, step.raw()) : 0);
    phase = playhead.phase;
  };
  for (std::size_t slot = 0; slot < run.clips.size(); ++slot) {
    const GraphNode& node = graph.nodes[graph.clip_nodes[slot]];
    move(node, node.clip.span, run.clips[slot].phase, run.clips[slot].step);
  }
  for (ShownNode& shown : run.shown) {
    const GraphNode& node = graph.nodes[shown.node];
    move(node, node.clip.playhead.span, shown.phase, shown.step);
  }
}

void anchor_graphs(const Step& step, Controller& controller) {
  for (GraphRun& run : controller.graphs) {
    catch_up_run(*graph_of(step.library, controller, run.entry), is_running(controller, run.entry),
                 step.tick, run);
    run.activity = Activity::changing;
  }
}

void wake_graphs(EntityState& state) {
  for (Controller& controller : state.controllers) {
    for (GraphRun& run : controller.graphs) {
      run.activity = Activity::changing;
    }
  }
}

Tick graphs_due(const LibraryData& library, const Controller& controller, Tick now) {
  Tick due = never;
  for (std::size_t entry = 0; entry < controller.entries.size() && due > now + 1; ++entry) {
    due = std::min(due, entry_due(library, controller, entry));
  }
  return due;
}

void try_next_step(const LibraryData& library, const EntityState& state,
                   const Controller& controller, Tick now, GraphRun& copy,
                   std::vector<std::uint32_t>* tested) {
  const GraphData& graph = *graph_of(library, controller, copy.entry);
  Visit visit = visit_of(controller, copy.entry);
  if (copy.clips.size() + copy.selectors.size() == 0) {
    copy.clips.resize(graph.clip_nodes.size());
    copy.selectors = graph.first_selectors;
    visit.seeks = true;
  } else {
    catch_up_run(graph, true, now, copy);
  }
  GraphInputs inputs(library, state);
  inputs.tested = tested;
  GraphStepper(library, graph, copy, inputs, nullptr).step(visit);
}

}  // namespace tactus::detail
