#include "playback/bedrock/clip_groups.hpp"

#include "playback/step/controller_stepper.hpp"
#include "playback/step/event_emitter.hpp"
#include "playback/step/fades.hpp"
#include "playback/step/machine.hpp"

namespace tactus::detail {
namespace {

Fixed clamp_delay(Fixed ticks) {
  return std::clamp<Fixed>(ticks, 0, limits::ticks_per_clip);
}

/// The controller that a machine has, or null.
template <typename Controllers>
auto* find_runner(Controllers& controllers, std::uint32_t machine) {
  const auto machine_of = [](const Controller& controller) { return controller.run.machine; };
  auto* found = std::ranges::find(controllers, machine, machine_of);
  return found != controllers.end() ? found : nullptr;
}

/// One clip's clock: a paced entry's own playhead, or a member's.
class ClipStepper {
 public:
  /// Only the child playheads of a controller's present clip are heard.
  ClipStepper(Step& step, const Controller& controller, bool is_heard, ChildPlayhead& child,
              Playhead& playhead)
      : step_(step),
        scope_(step.scope()),
        controller_(controller),
        is_heard_(is_heard),
        child_(child),
        playhead_(playhead),
        clip_(step.library.clips[playhead.clip]) {}

  void start() {
    scope_.provide_ticks(Builtin::anim_time, playhead_.position());
    child_.wait = clamp_delay(scope_.run_ticks(clip_.bedrock->start_delay));
    child_.is_delayed = true;
  }

  /// `time` is in the clip's ticks.
  void advance(Fixed time) {
    const Fixed waited = std::min(child_.wait, abs(time));
    child_.wait -= waited;
    if (child_.wait != 0) {
      return;
    }
    if (std::exchange(child_.is_delayed, false)) {
      emit([&](const EventEmitter& emitter) { emitter.start_at(playhead_); });
    }
    if (waited != abs(time)) {
      move(stop_for_loop_delay(distance_in(time < 0 ? time + waited : time - waited)));
    }
  }

 private:
  Fixed distance_in(Fixed time) {
    scope_.provide_ticks(Builtin::anim_time, playhead_.position());
    if (clip_.bedrock->time_update == none) {
      return time;
    }
    scope_.provide_ticks(Builtin::delta_time, time);
    const Fixed distance = scope_.run_ticks(clip_.bedrock->time_update) - playhead_.position();
    scope_.provide_ticks(Builtin::delta_time, 1);
    if (!playhead_.repeats()) {
      return distance;
    }
    const molang::ProgramData& program = step_.library.bedrock->program.data();
    if (distance > 0 && program.expressions[clip_.bedrock->time_update].reads_anim_time) {
      return std::min<Fixed>(distance, limits::rate);
    }
    // A time such as the distance walked runs on while the clip wraps, so take the nearer way.
    const Fixed lap = playhead_.span * (playhead_.loop == LoopMode::pingpong ? 2 : 1);
    const Fixed within = distance % lap;
    return abs(within) * 2 <= lap ? within : within - (within < 0 ? -lap : lap);
  }

  /// A loop waits on the last step before its end, since reaching the end would wrap it.
  Fixed stop_for_loop_delay(Fixed distance) {
    const Fixed room = playhead_.span - Fixed::from_raw(1) - playhead_.phase;
    if (clip_.bedrock->loop_delay == none || playhead_.loop != LoopMode::loop || room <= 0 ||
        distance < room) {
      return distance;
    }
    const Fixed delay = clamp_delay(scope_.run_ticks(clip_.bedrock->loop_delay));
    child_.wait = std::max<Fixed>(delay - (distance - room), 0);
    return std::max(distance - delay, room);
  }

  void move(Fixed distance) {
    // Going back over the same keys makes new events.
    if (distance != 0 && std::exchange(child_.backwards, distance < 0) != (distance < 0)) {
      ++child_.pass;
    }
    emit([&](EventEmitter emitter) { emitter.travel(playhead_, distance); });
    const std::uint64_t seams = playhead_.move(distance.raw());
    child_.pass += static_cast<std::uint32_t>(seams);
    child_.has_played |= seams != 0 || is_at_end(playhead_, distance);
  }

  template <typename Fire>
  void emit(Fire fire) {
    const std::size_t first = step_.events.size();
    if (is_heard_) {
      fire(EventEmitter(step_, controller_, playhead_.clip, child_.pass));
    }
    for (const EventRecord& record : std::span(step_.events).subspan(first)) {
      if (record.kind == EventKind::key) {
        scope_.run(clip_.key_scripts[record.key]);
      }
    }
  }

  Step& step_;
  Scope& scope_;
  const Controller& controller_;
  bool is_heard_;
  ChildPlayhead& child_;
  Playhead& playhead_;
  const LibraryClip& clip_;
};

/// The child playheads of one tick's clip groups, and of the machines under them.
class GroupStepper {
 public:
  explicit GroupStepper(Step& step) : step_(step), library_(step.library) {}

  void start(Controller& controller, std::size_t index) {
    const std::uint32_t played = controller.entries[index].playhead.clip;
    const LibraryClip& clip = library_.clips[played];
    if (!can_play(library_, controller, played) || !children_of(controller, index, clip).empty()) {
      return;
    }
    step_.changed = true;
    std::erase_if(controller.children,
                  [&](const ChildPlayhead& child) { return child.entry == index; });
    controller.children.insert(controller.children.end(), 1 + clip.bedrock->members.size(),
                               {.entry = static_cast<std::uint32_t>(index)});
    advance(controller, index, 0, true);
  }

  /// `pace` is that of the clip group that nests the controller.
  void advance_all(Controller& controller, Fixed pace) {
    for (std::size_t index = 0; index < controller.started_entries(step_.tick); ++index) {
      const Playhead& playhead = controller.entries[index].playhead;
      const bool is_present = index + 1 == controller.entries.size();
      if (!can_play(library_, controller, playhead.clip) ||
          !library_.clips[playhead.clip].has_children() ||
          (is_present && controller.play.finished)) {
        continue;
      }
      start(controller, index);
      if (!is_present || step_.tick != controller.play.start) {
        advance(controller, index, velocity_of(controller, playhead.rate * pace), false);
      }
    }
  }

 private:
  void advance(Controller& controller, std::size_t index, Fixed time, bool starts) {
    BlendEntry& entry = controller.entries[index];
    const LibraryClip& clip = library_.clips[entry.playhead.clip];
    const std::span<ChildPlayhead> children = children_of(controller, index, clip);
    const bool is_heard = index + 1 == controller.entries.size();
    const auto pace = [&](ChildPlayhead& child, Playhead& playhead, bool has_weight) {
      ClipStepper stepper(step_, controller, is_heard, child, playhead);
      if (starts) {
        stepper.start();
      }
      if (has_weight) {
        stepper.advance(time);
      }
    };
    ChildPlayhead& own = children.front();
    own.phase += time;
    if (!clip.is_group) {
      step_.scope().provide_ticks(Builtin::state_time, own.phase);
      pace(own, entry.playhead, true);
      entry.has_lapped |= own.has_played && entry.playhead.repeats();
      return;
    }
    if (starts && is_heard) {
      EventEmitter(step_, controller, entry.playhead.clip).cross({.includes_from = true});
    }
    provide_time(own.phase);
    step_.scope().run(clip.bedrock->each_tick);
    for (std::size_t place = 0; place < clip.bedrock->members.size(); ++place) {
      const Member& member = clip.bedrock->members[place];
      provide_time(own.phase);
      const bool has_weight = step_.scope().run_weight(member.weight) != 0;
      if (member.is_machine) {
        step_machine(member.index, time, starts, has_weight);
        continue;
      }
      ChildPlayhead& child = children[1 + place];
      Playhead playhead = member_playhead(library_, clip.first_of_pack + member.index, child.phase);
      pace(child, playhead, has_weight);
      child.phase = playhead.phase;
    }
  }

  void provide_time(Fixed in_state) {
    step_.scope().provide_ticks(Builtin::state_time, in_state);
    step_.scope().provide_ticks(Builtin::anim_time, in_state);
  }

  void step_machine(std::uint32_t machine, Fixed time, bool starts, bool has_weight) {
    ControllerList& controllers = step_.state.controllers;
    Controller* nested = find_runner(controllers, machine);
    if (nested == nullptr) {
      return;
    }
    // A clip group that is fading into itself shares the one machine.
    const std::uint64_t bit = std::uint64_t{1} << (nested - controllers.begin());
    if (starts) {
      enter_machine(step_, *nested, {machine, 0});
      ControllerStepper(step_, *nested).fire_start_keys(step_.tick);
    } else if (has_weight && !nested->paused && (step_.stepped_machines & bit) == 0) {
      step_.stepped_machines |= bit;
      advance_all(*nested, time);
      run_machine(step_, *nested);
    }
  }

  Step& step_;
  const LibraryData& library_;
};

struct StateProgress {
  Fixed time;
  bool have_all_played = true;
  bool has_any_played = false;
};

/// It counts the clips of the machines that the state nests too.
StateProgress progress_of_state(const Step& step, const Controller& controller) {
  const std::uint32_t played =
      controller.is_playing() ? controller.entries.back().playhead.clip : none;
  if (!can_play(step.library, controller, played) || !step.library.clips[played].is_group) {
    return {};
  }
  const LibraryClip& clip = step.library.clips[played];
  const std::span children = children_of(controller, controller.entries.size() - 1, clip);
  StateProgress progress{children.empty() ? 0 : children.front().phase};
  for (std::size_t place = 1; place < children.size(); ++place) {
    const Member& member = clip.bedrock->members[place - 1];
    StateProgress own;
    if (!member.is_machine) {
      own.has_any_played = own.have_all_played =
          children[place].has_played ||
          step.library.clips[clip.first_of_pack + member.index].length == 0;
    } else if (const Controller* nested = find_runner(step.state.controllers, member.index)) {
      own = progress_of_state(step, *nested);
    }
    progress.have_all_played &= own.have_all_played;
    progress.has_any_played |= own.has_any_played;
  }
  return progress;
}

}  // namespace

bool is_stepped(const LibraryData& library, const Controller& controller) {
  if (library.bedrock == nullptr || controller.paused || is_nested(library, controller)) {
    return false;
  }
  const auto has_children = [&](const BlendEntry& entry) {
    const bool has_finished = &entry == &controller.entries.back() && controller.play.finished;
    return entry.playhead.clip != none && library.clips[entry.playhead.clip].has_children() &&
           !has_finished;
  };
  const std::uint32_t machine = controller.run.machine;
  return std::ranges::any_of(controller.entries, has_children) ||
         (machine != none && library.machines[machine].has_molang);
}

bool is_dormant(const LibraryData& library, const EntityState& state, const Controller& controller,
                Fixed time) {
  if (!is_nested(library, controller)) {
    return false;
  }
  const std::uint32_t owner = library.machines[controller.run.machine].owner;
  const auto shows_owner = [&](const Controller& other) {
    for (std::size_t index = count_covered(other, time); index < other.started_entries(time);
         ++index) {
      if (other.entries[index].playhead.clip == owner && can_play(library, other, owner)) {
        return !is_dormant(library, state, other, time);
      }
    }
    return false;
  };
  return std::ranges::none_of(state.controllers, shows_owner);
}

Result<void> start_molang(Step& step, std::uint64_t seed, ControllerNames& names) {
  const LibraryData& library = step.library;
  for (std::uint32_t machine = 0; machine < library.machines.size(); ++machine) {
    if (library.machines[machine].owner == none) {
      continue;
    }
    const Result<std::uint32_t> name = names.index_of(library.machines[machine].name);
    if (!name) {
      return fail(name.error());
    }
    ControllerCore& nested = step.state.controllers.emplace_back();
    nested = {
        .name = *name, .anchor = step.tick, .run = {.machine = machine, .entered = step.tick}};
  }
  std::vector<molang::Cell>& variables = step.state.variables;
  variables.resize(library.variables.size());
  variables[static_cast<std::size_t>(Builtin::spawn_tick)] = {step.tick, true};
  variables[static_cast<std::size_t>(Builtin::random_seed)] = {static_cast<std::uint32_t>(seed),
                                                               true};
  step.scope().run(library.bedrock->initialize);
  step.scope().run(library.bedrock->pre_animation);
  return {};
}

void start_children(Step& step, Controller& controller) {
  GroupStepper(step).start(controller, controller.entries.size() - 1);
}

void step_children(Step& step, Controller& controller) {
  step.changed = true;
  GroupStepper(step).advance_all(controller, 1);
}

void provide_state_clocks(Step& step, const Controller& controller) {
  const StateProgress progress = progress_of_state(step, controller);
  Scope& scope = step.scope();
  scope.provide_ticks(Builtin::state_time, progress.time);
  scope.provide_ticks(Builtin::anim_time, progress.time);
  scope.provide(Builtin::all_animations_finished, progress.have_all_played);
  scope.provide(Builtin::any_animation_finished, progress.has_any_played);
}

}  // namespace tactus::detail
