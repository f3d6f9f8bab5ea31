#include "playback/step/machine.hpp"

#include "playback/graph/graph_runs.hpp"
#include "playback/modifiers/pose_inputs.hpp"
#include "playback/nodes/node_driver.hpp"
#include "playback/step/conditions.hpp"
#include "playback/step/controller_stepper.hpp"
#include "playback/step/event_emitter.hpp"

namespace tactus::detail {
namespace {

bool has_played(const Controller& controller, Tick now) {
  if (!controller.is_playing() || controller.play.finished) {
    return true;
  }
  const BlendEntry& entry = controller.entries.back();
  return entry.has_lapped || entry.playhead.span == 0 || present_at(controller, now).seams != 0;
}

/// Whether only its wait can be holding a transition back.
bool is_open(const StoredTransition& transition, const LibraryData& library,
             const EntityState& state, const Controller& controller, Tick now) {
  const auto read = [&](std::uint32_t index) { return read_parameter(library, state, index); };
  return conditions_hold(transition, read) &&
         (!transition.when_played || has_played(controller, now));
}

std::span<const StoredTransition> transitions_of(const LibraryData& library,
                                                 const Controller& controller) {
  if (controller.run.machine == none || controller.paused) {
    return {};
  }
  return library.machines[controller.run.machine].states[controller.run.state].transitions;
}

void emit_state(Step& step, const Controller& controller, EventKind kind) {
  const MachineRun& run = controller.run;
  step.events.push_back({step.tick, run.entered, step.entity, step.state.library, controller.name,
                         run.machine, run.state, run.ordinal, 0, kind});
}

/// A state that is left before its entry events have fired has no exit events either.
void emit_exit(Step& step, const Controller& controller) {
  const MachineRun& run = controller.run;
  const std::uint32_t clip = step.library.machines[run.machine].states[run.state].exit_clip;
  if (clip != none && controller.is_playing() && !controller.play.has_pending_start) {
    EventEmitter(step, controller, clip).cross({.includes_from = true});
  }
  emit_state(step, controller, EventKind::exit);
}

void enter_state(Step& step, Controller& controller, const ResolvedRunMachine& command,
                 Fixed blend) {
  MachineRun& run = controller.run;
  run = {command.machine, command.state, step.tick, run.entered == step.tick ? run.ordinal + 1 : 0};
  step.changed = true;
  emit_state(step, controller, EventKind::enter);

  const MachineState& state = step.library.machines[command.machine].states[command.state];
  if (state.on_entry != none) {
    step.library.nodes->run_script(step, state.on_entry);
  }
  StoredCue cue = state.cue;
  ControllerStepper stepper(step, controller);
  if (cue.playhead.clip == none) {
    stepper.apply(Resume());
    stepper.stop(blend);
    return;
  }
  if (blend != unset) {
    cue.blend = blend;
    cue.fade_in = blend;
  }
  stepper.play(cue, step.tick, controller.is_playing() && controller.play.finished);
}

bool is_forced_to_take(const ForcedTransitions& commands, const Controller& controller,
                       std::uint32_t index) {
  return std::ranges::any_of(commands.transitions, [&](const ChangeRecord& change) {
    const auto* taken = std::get_if<TakenTransition>(&change.what);
    return taken != nullptr && change.controller == controller.name && taken->index == index;
  });
}

void take_transition(Step& step, Controller& controller, const StoredTransition& transition) {
  use_triggers(transition, step.library, [&](std::uint32_t trigger) {
    write_parameter(step, {trigger, step.library.parameters[trigger].initial});
  });
  const MachineRun& run = controller.run;
  if (const ExpressionIndex script = step.library.machines[run.machine].states[run.state].on_exit;
      script != none) {
    step.library.nodes->run_script(step, script);
  }
  emit_exit(step, controller);
  enter_state(step, controller, {controller.run.machine, transition.to}, transition.blend);
  ControllerStepper(step, controller).fire_start_keys(step.tick);
}

bool is_due(Step& step, const Controller& controller, const StoredTransition& transition) {
  if (transition.expression != none) {
    return step.library.nodes->run_script(step, transition.expression);
  }
  return step.tick - controller.run.entered >= transition.after &&
         is_open(transition, step.library, step.state, controller, step.tick);
}

}  // namespace

Fixed read_parameter(const LibraryData& library, const EntityState& state,
                     std::uint32_t parameter) {
  const auto set = std::ranges::find(state.parameters, parameter, &ParameterValue::parameter);
  return set != state.parameters.end() ? set->value : library.parameters[parameter].initial;
}

bool write_parameter(Step& step, const ParameterValue& given) {
  const Fixed old = read_parameter(step.library, step.state, given.parameter);
  if (old == given.value) {
    return false;
  }
  if (step.library.parameters[given.parameter].fade != 0) {
    const WeightFade* fade = find_fade(step.state, given.parameter);
    const Fixed from = fade != nullptr ? faded_weight(step.library, *fade, old, step.tick) : old;
    write_fade(step.library, {given.parameter, std::clamp<Fixed>(from, 0, 1), step.tick},
               step.state);
  }
  std::vector<ParameterValue>& values = step.state.parameters;
  std::erase_if(values,
                [&](const ParameterValue& set) { return set.parameter == given.parameter; });
  if (given.value != step.library.parameters[given.parameter].initial) {
    const auto id_of = [&](const ParameterValue& set) {
      return step.library.parameters[set.parameter].id;
    };
    values.insert(std::ranges::lower_bound(values, id_of(given), {}, id_of), given);
  }
  if (step.library.parameters[given.parameter].steers_graph) {
    wake_graphs(step.state);
  }
  step.changed = true;
  return true;
}

void enter_machine(Step& step, Controller& controller, const ResolvedRunMachine& command) {
  enter_state(step, controller, command, unset);
}

void leave_machine(Step& step, Controller& controller) {
  if (controller.run.machine != none) {
    emit_exit(step, controller);
    controller.run.machine = none;
    controller.run.state = 0;
    step.changed = true;
  }
}

bool is_forced(const Controller& controller, const ForcedTransitions* commands) {
  return commands != nullptr && controller.run.machine != none &&
         commands->is_forced[controller.run.machine];
}

void run_machine(Step& step, Controller& controller) {
  const std::span<const StoredTransition> transitions = transitions_of(step.library, controller);
  if (!transitions.empty() && transitions.front().expression != none) {
    step.library.nodes->begin_transitions(step, controller);
  }
  for (std::uint32_t index = 0; index < transitions.size(); ++index) {
    const StoredTransition& transition = transitions[index];
    const bool is_taken = is_forced(controller, step.forced_transitions)
                              ? is_forced_to_take(*step.forced_transitions, controller, index)
                              : is_due(step, controller, transition);
    if (is_taken) {
      step.note(controller.name, TakenTransition{index, controller.run.machine});
      take_transition(step, controller, transition);
      return;
    }
  }
}

Tick machine_due(const LibraryData& library, const EntityState& state, const Controller& controller,
                 Tick now) {
  Tick due = never;
  if (!has_played(controller, now)) {
    const Playhead playhead = present_at(controller, now).playhead;
    const Fixed velocity = velocity_of(controller, playhead.rate);
    due = velocity != 0 ? now + ticks_to_event(playhead, velocity, nullptr) : never;
  }
  for (const StoredTransition& transition : transitions_of(library, controller)) {
    if (is_open(transition, library, state, controller, now)) {
      due = std::min(due, controller.run.entered + transition.after);
    }
  }
  return due;
}

}  // namespace tactus::detail
