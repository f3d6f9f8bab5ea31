#include "playback/step/step.hpp"

#include "playback/graph/graph_runs.hpp"
#include "playback/nodes/nesting.hpp"
#include "playback/nodes/node_driver.hpp"
#include "playback/step/controller_stepper.hpp"
#include "playback/step/fades.hpp"
#include "playback/step/machine.hpp"
#include "playback/step/root_motion.hpp"

namespace tactus::detail {
namespace {

Result<void> check_room(std::size_t count, std::size_t limit, std::string_view what) {
  if (count >= limit) {
    return fail("it already has " + std::to_string(limit) + ' ' + std::string(what) +
                ", which is the limit");
  }
  return {};
}

/// Moves a controller to just after the others whose order is not higher.
Controller& put_in_order(ControllerList& controllers, Controller& controller) {
  std::rotate(&controller, &controller + 1, controllers.end());
  Controller* last = controllers.end() - 1;
  Controller* place = std::find_if(controllers.begin(), last, [&](const Controller& other) {
    return other.settings.order > last->settings.order;
  });
  std::rotate(place, last, controllers.end());
  return *place;
}

Result<Controller*> controller_named(Step& step, std::uint32_t name) {
  ControllerList& controllers = step.state.controllers;
  Controller* found = std::ranges::find(controllers, name, &Controller::name);
  if (found != controllers.end()) {
    return found;
  }
  return check_room(controllers.size(), limits::controllers_per_entity, "controllers").map([&] {
    Controller& created = controllers.emplace_back();
    created.name = name;
    created.anchor = step.tick;
    created.settings.mixing = step.library.usual_mixing;
    step.changed = true;
    return &put_in_order(controllers, created);
  });
}

/// A state that is being written anyway sheds the entries that no longer show.
void tidy(Step& step) {
  for (Controller& controller : step.state.controllers) {
    if (step.changed && controller.entries.size() > 1 &&
        count_covered(controller, step.tick) != 0) {
      update_motion_of(step, controller);
      drop_covered(step, controller);
    }
  }
}

void run_controllers(Step& step) {
  for (Controller& controller : step.state.controllers) {
    if (is_nested(step.library, controller)) {
      ControllerStepper(step, controller).fire_start_keys(step.tick - 1);
      continue;
    }
    if (is_stepped(step.library, controller)) {
      step.library.nodes->step_children(step, controller);
    }
    ControllerStepper(step, controller).run_tick();
    run_machine(step, controller);
  }
  tidy(step);
}

/// Each call fails before it writes anything, or not at all.
class CommandRunner {
 public:
  CommandRunner(Step& step, Controller& controller)
      : step_(step), controller_(controller), stepper_(step, controller) {}

  Result<void> operator()(const ResolvedPlay& command) {
    take_over();
    stepper_.play(command.cue, command.has_start ? command.start : step_.tick,
                  command.freeze_outgoing);
    return {};
  }

  Result<void> operator()(const ResolvedTrigger& command) {
    const std::vector<StoredCue>& cues = step_.library.chains[command.chain].cues;
    take_over();
    controller_.queue.assign(cues.begin() + 1, cues.end());
    stepper_.play(cues.front(), step_.tick, false);
    return {};
  }

  Result<void> operator()(const ResolvedQueue& command) {
    return check_room(controller_.queue.size(), limits::list_in_state, "queued clips").map([&] {
      leave_machine(step_, controller_);
      stepper_.queue(command.cue);
    });
  }

  Result<void> operator()(const ClearQueue& /*command*/) {
    clear_queue();
    return {};
  }

  Result<void> operator()(const ResolvedRunMachine& command) {
    take_over();
    enter_machine(step_, controller_, command);
    return {};
  }

  Result<void> operator()(const ResolvedStop& command) {
    take_over();
    if (command.reset) {
      stepper_.forget_properties();
    }
    stepper_.stop(command.blend);
    return {};
  }

  Result<void> operator()(const Halt& /*command*/) {
    take_over();
    stepper_.halt();
    return {};
  }

  Result<void> operator()(CapturedValue value) {
    std::vector<CapturedValue>& captures = controller_.captures;
    if (!controller_.is_playing()) {
      return {};
    }
    return check_room(captures.size(), limits::list_in_state, "captured values").map([&] {
      value.entry = static_cast<std::uint32_t>(controller_.entries.size() - 1);
      captures.push_back(value);
      step_.changed = true;
    });
  }

  Result<void> operator()(const NextClip& link) {
    std::vector<NextClip>& next_clips = controller_.next_clips;
    const auto id_of = [&](const NextClip& entry) { return step_.library.clips[entry.clip].id; };
    const auto place = std::ranges::lower_bound(next_clips, id_of(link), {}, id_of);
    if (place != next_clips.end() && place->clip == link.clip) {
      *place = link;
      step_.changed = true;
      return {};
    }
    return check_room(next_clips.size(), limits::list_in_state, "set-nexts").map([&] {
      next_clips.insert(place, link);
      step_.changed = true;
    });
  }

  Result<void> operator()(const SetWeight& command) {
    Settings settings = controller_.settings;
    settings.weight = command.weight;
    return check_weight(settings.weight, settings.mixing).and_then([&] {
      return (*this)(settings);
    });
  }

  Result<void> operator()(const Settings& settings) {
    const bool moves = settings.order != controller_.settings.order;
    stepper_.configure(settings);
    if (moves) {
      put_in_order(step_.state.controllers, controller_);
    }
    return {};
  }

  // These have no controller, so apply_command() takes them first.
  Result<void> operator()(const ParameterValue& /*value*/) { return {}; }
  Result<void> operator()(const VariableValue& /*value*/) { return {}; }

  template <typename Other>
  Result<void> operator()(const Other& command) {
    stepper_.apply(command);
    return {};
  }

 private:
  void clear_queue() {
    step_.changed |= !controller_.queue.empty();
    controller_.queue.clear();
  }

  void take_over() {
    leave_machine(step_, controller_);
    clear_queue();
  }

  Step& step_;
  Controller& controller_;
  ControllerStepper stepper_;
};

/// Returns whether that changed it.
bool write_variable(Step& step, const VariableValue& given) {
  step.state.variables.resize(step.library.variables.size());
  const molang::Cell old = std::exchange(step.state.variables[given.slot], {given.value, true});
  const bool is_new = !old.is_set || old.value != given.value;
  step.changed |= is_new;
  return is_new;
}

}  // namespace

void run_tick(Step& step) {
  step.scope.reset();
  step.stepped_controllers = 0;
  if (step.library.nodes) {
    step.library.nodes->begin_tick(step);
  }
  if (step.library.has_graphs) {
    run_graph_tick(step);
  }
  run_motion_tick(step);
  run_controllers(step);
}

Result<void> check_weight(Fixed weight, Mixing mixing) {
  if (weight < 0 && mixing == Mixing::replace) {
    return fail("only a controller that adds can have a negative weight");
  }
  return {};
}

Result<void> apply_command(Step& step, const TimedCommand& command) {
  step.scope.reset();

  // A parameter touches nothing else, so a peer that never hears of one keeps the same state.
  if (const auto* given = std::get_if<ParameterValue>(&command.resolved)) {
    const ParameterGrid& grid = step.library.parameters[given->parameter].grid;
    if (const ParameterValue rounded{given->parameter, grid.nearest(given->value)};
        write_parameter(step, rounded)) {
      step.note(none, ResolvedCommand(rounded));
    }
    return {};
  }
  if (const auto* variable = std::get_if<VariableValue>(&command.resolved)) {
    if (write_variable(step, *variable)) {
      step.note(none, command.resolved);
    }
    return {};
  }
  // One that does nothing must leave no trace either, even if the step is written for another.
  const bool had_changed = std::exchange(step.changed, false);
  Result<void> applied =
      controller_named(step, command.controller).and_then([&](Controller* controller) {
        return std::visit(CommandRunner(step, *controller), command.resolved);
      });
  if (applied && step.changed) {
    tidy(step);
    step.note(command.controller, command.resolved);
  }
  step.changed |= had_changed;
  return applied;
}

void fire_start_keys(Step& step) {
  if (!has_pending_start_keys(step.state)) {
    return;
  }
  step.scope.reset();
  step.note(none, StartKeys());
  for (Controller& controller : step.state.controllers) {
    ControllerStepper(step, controller).fire_start_keys(step.tick);
  }
}

bool has_pending_start_keys(const EntityState& state) {
  return std::ranges::any_of(state.controllers, [](const Controller& controller) {
    return controller.play.has_pending_start;
  });
}

void apply_deferred(Step& step) {
  std::vector<TimedCommand>& deferred = step.state.deferred;
  const auto is_due = [&](const TimedCommand& command) { return command.tick <= step.tick; };
  for (const TimedCommand& command : deferred) {
    if (is_due(command)) {
      // One that the controller refuses is dropped, since the handler that gave it has returned.
      static_cast<void>(apply_command(step, command));
    }
  }
  if (std::erase_if(deferred, is_due) != 0) {
    step.changed = true;
    fire_start_keys(step);
  }
}

Due next_due(const LibraryData& library, const EntityState& state, Tick now,
             const ForcedTransitions* forced_transitions) {
  Due due;
  for (const Controller& controller : state.controllers) {
    if (is_nested(library, controller) && !controller.play.has_pending_start) {
      continue;
    }
    const Tick graphs = library.has_graphs ? graphs_due(library, controller, now) : never;
    if (graphs <= now + 1) {
      return {now + 1, now + 1};
    }
    const Due own =
        is_stepped(library, controller) ? Due{now} : controller_due(library, controller, now);
    due = {std::min({due.change, own.change, graphs}), std::min(due.event, own.event)};
    if (controller.run.machine != none && !is_forced(controller, forced_transitions)) {
      due.change = std::min(due.change, machine_due(library, state, controller, now));
    }
  }
  for (const TimedCommand& command : state.deferred) {
    due.change = std::min(due.change, command.tick);
  }
  const bool is_due_anyway = library.is_always_due || due.change <= now + 1;
  due.change = is_due_anyway ? now : std::min(due.change, motion_due(library, state));
  return {std::max(due.change, now + 1), std::max(due.event, now + 1)};
}

void shift_state(const LibraryData& library, EntityState& state, Tick by) {
  for (Controller& controller : state.controllers) {
    controller.anchor += by;
    if (controller.is_playing()) {
      controller.play.start += by;
      controller.play.played_at += by;
    } else {
      controller.play = {.fade_out = controller.play.fade_out};
    }
    for (GraphRun& run : controller.graphs) {
      run.tick += by;
    }
    controller.run.entered = controller.run.machine != none ? controller.run.entered + by : 0;
  }
  for (TimedCommand& command : state.deferred) {
    command.tick += by;
    if (auto* play = std::get_if<ResolvedPlay>(&command.resolved);
        play != nullptr && play->has_start) {
      play->start += by;
    }
  }
  if (library.nodes && !state.variables.empty()) {
    library.nodes->shift_clock(state, by);
  }
  for (WeightFade& fade : state.fades) {
    fade.since += by;
  }
  for (MotionTotals& totals : state.motion) {
    totals.tick += by;
  }
}

Result<void> catch_up(Step& step, Tick to) {
  for (std::size_t work = 0; work < limits::catch_up_work;) {
    step.tick = next_due(step.library, step.state, step.tick).change;
    if (step.tick > to) {
      step.tick = to;
      step.changed = true;
      return {};
    }
    step.changed = false;
    run_tick(step);
    work += step.work();
    apply_deferred(step);
    work += step.events.size();
    step.events.clear();
  }
  return fail("it was saved too long ago: too much has happened since to catch up with");
}

}  // namespace tactus::detail
