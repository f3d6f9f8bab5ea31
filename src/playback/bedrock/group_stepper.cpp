// The clocks that Molang steps: those of a paced clip, and of a clip group's members.

#include "playback/bedrock/bedrock_driver.hpp"
#include "playback/graph/graph_data.hpp"
#include "playback/nodes/nesting.hpp"
#include "playback/step/controller_stepper.hpp"
#include "playback/step/event_emitter.hpp"
#include "playback/step/machine.hpp"

namespace tactus::detail {
namespace {

Fixed clamp_delay(Fixed ticks) {
  return std::clamp<Fixed>(ticks, 0, limits::ticks_per_clip);
}

EventEmitter emitter_for(const Step& step, const Controller& controller, std::uint32_t clip,
                         const ChildPlayhead& child) {
  const EventEmitter emitter(step, controller, clip, child.pass);
  return child.node == none
             ? emitter
             : emitter.in_passes_from(pass_in_graph(child.node, child.pass), limits::graph_nodes);
}

/// A clip that an entry or a node is playing.
struct PlayingClip {
  const Controller& controller;
  std::span<ChildPlayhead> children;
  Playhead& playhead;
  bool fires = false;
};

/// How far a machine's state has got, with the machines that it nests.
struct StateProgress {
  Fixed time;
  bool have_all_played = true;
  bool has_any_played = false;
};

}  // namespace

/// One clip's clock: a paced entry's own playhead, or a member's.
class BedrockDriver::ClipStepper {
 public:
  /// Only a controller's present clip fires events.
  ClipStepper(const BedrockDriver& driver, Step& step, const Controller& controller, bool fires,
              ChildPlayhead& child, Playhead& playhead)
      : driver_(driver),
        step_(step),
        scope_(driver.scope_of(step)),
        controller_(controller),
        fires_(fires),
        child_(child),
        playhead_(playhead),
        clip_(*driver.find_clip(playhead.clip)) {}

  void start() {
    scope_.provide_ticks(Builtin::anim_time, playhead_.position());
    child_.wait = clamp_delay(scope_.run_ticks(clip_.start_delay));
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
    if (clip_.time_update == none) {
      return time;
    }
    scope_.provide_ticks(Builtin::delta_time, time);
    const Fixed distance = scope_.run_ticks(clip_.time_update) - playhead_.position();
    scope_.provide_ticks(Builtin::delta_time, 1);
    if (!playhead_.repeats()) {
      return distance;
    }
    const molang::ProgramData& program = driver_.bedrock_.program.data();
    if (distance > 0 && program.expressions[clip_.time_update].reads_anim_time) {
      return std::min<Fixed>(distance, limits::rate);
    }
    // A time such as the distance walked runs on while the clip wraps, so take the nearer way.
    const Fixed lap = lap_of(playhead_);
    const Fixed within = distance % lap;
    return abs(within) * 2 <= lap ? within : within - (within < 0 ? -lap : lap);
  }

  /// A loop waits on the last step before its end, since reaching the end would wrap it.
  Fixed stop_for_loop_delay(Fixed distance) {
    const Fixed room = playhead_.span - Fixed::from_raw(1) - playhead_.phase;
    if (clip_.loop_delay == none || playhead_.loop != LoopMode::loop || room <= 0 ||
        distance < room) {
      return distance;
    }
    const Fixed delay = clamp_delay(scope_.run_ticks(clip_.loop_delay));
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
    if (fires_) {
      fire(emitter_for(step_, controller_, playhead_.clip, child_));
    }
    for (const EventRecord& record : std::span(step_.events).subspan(first)) {
      if (record.kind == EventKind::key) {
        scope_.run(driver_.key_scripts_[playhead_.clip - driver_.first_clip_][record.key]);
      }
    }
  }

  const BedrockDriver& driver_;
  Step& step_;
  Scope& scope_;
  const Controller& controller_;
  bool fires_;
  ChildPlayhead& child_;
  Playhead& playhead_;
  const BedrockClip& clip_;
};

/// The child playheads of one tick's clip groups, and of the machines under them.
class BedrockDriver::GroupStepper {
 public:
  GroupStepper(const BedrockDriver& driver, Step& step)
      : driver_(driver), step_(step), library_(step.library) {}

  void start(Controller& controller, std::size_t index) {
    const std::uint32_t played = controller.entries[index].playhead.clip;
    const BedrockClip& clip = *driver_.find_clip(played);
    if (!can_play(library_, controller, played) || !children_of(controller, index, clip).empty()) {
      return;
    }
    step_.changed = true;
    reset_children(controller, clip, {.entry = static_cast<std::uint32_t>(index)});
    advance_entry(controller, index, 0, true);
  }

  bool step_node(const ScriptedVisit& visit, Playhead& playhead) {
    if (visit.clip.machine != none) {
      step_machine(visit.clip.machine, visit.time, visit.starts, true);

      // An owner that predicts the graph has no such controller, and waits for the server.
      const Controller* nested = find_runner(step_.state.controllers, visit.clip.machine);
      return nested != nullptr && progress_of_state(*nested).have_all_played;
    }
    const BedrockClip& clip = *driver_.find_clip(playhead.clip);
    const auto children = [&] {
      return children_of(visit.controller, visit.entry, clip, visit.node);
    };
    const bool starts = visit.starts || children().empty();
    if (starts) {
      // A restart makes new events, so its passes go on from the last.
      const std::uint32_t pass =
          children().empty() ? 0 : std::ranges::max(children(), {}, &ChildPlayhead::pass).pass + 1;
      reset_children(visit.controller, clip,
                     {.entry = visit.entry, .pass = pass, .node = visit.node});
    }
    advance({visit.controller, children(), playhead, visit.fires}, visit.time, starts);
    if (!visit.clip.has_members) {
      return children().front().has_played;
    }
    playhead.phase = children().front().phase;
    return progress_of_group(clip, children()).have_all_played;
  }

  /// `pace` is that of the clip group that nests the controller.
  void advance_all(Controller& controller, Fixed pace) {
    for (std::size_t index = 0; index < controller.started_entries(step_.tick); ++index) {
      const Playhead& playhead = controller.entries[index].playhead;
      const bool is_present = index + 1 == controller.entries.size();
      if (!can_play(library_, controller, playhead.clip) ||
          !library_.clips[playhead.clip].has_children || (is_present && controller.play.finished)) {
        continue;
      }
      start(controller, index);
      if (!is_present || step_.tick != controller.play.start) {
        advance_entry(controller, index, velocity_of(controller, playhead.rate * pace), false);
      }
    }
  }

  [[nodiscard]] StateProgress progress_of_state(const Controller& controller) const {
    const std::uint32_t played =
        controller.is_playing() ? controller.entries.back().playhead.clip : none;
    if (!can_play(library_, controller, played) || !driver_.is_group(played)) {
      return {};
    }
    const BedrockClip& clip = *driver_.find_clip(played);
    return progress_of_group(clip, children_of(controller, controller.entries.size() - 1, clip));
  }

 private:
  [[nodiscard]] Scope& scope() const { return driver_.scope_of(step_); }

  [[nodiscard]] StateProgress progress_of_group(const BedrockClip& clip,
                                                std::span<const ChildPlayhead> children) const {
    StateProgress progress{children.empty() ? 0 : children.front().phase};
    for (std::size_t place = 1; place < children.size(); ++place) {
      const Member& member = clip.members[place - 1];
      StateProgress own;
      if (!member.is_machine) {
        own.has_any_played = own.have_all_played =
            children[place].has_played || driver_.bedrock_.clips[member.index].length == 0;
      } else if (const Controller* nested = find_runner(step_.state.controllers, member.index)) {
        own = progress_of_state(*nested);
      }
      progress.have_all_played &= own.have_all_played;
      progress.has_any_played |= own.has_any_played;
    }
    return progress;
  }

  static void reset_children(Controller& controller, const BedrockClip& clip,
                             const ChildPlayhead& fresh) {
    std::erase_if(controller.children, [&](const ChildPlayhead& child) {
      return child.entry == fresh.entry && child.node == fresh.node;
    });
    controller.children.insert(controller.children.end(), 1 + clip.members.size(), fresh);
  }

  void advance_entry(Controller& controller, std::size_t index, Fixed time, bool starts) {
    BlendEntry& entry = controller.entries[index];
    const std::span children =
        children_of(controller, index, *driver_.find_clip(entry.playhead.clip));
    advance({controller, children, entry.playhead, index + 1 == controller.entries.size()}, time,
            starts);
    entry.has_lapped |= children.front().has_played && entry.playhead.repeats();
  }

  void advance(const PlayingClip& playing, Fixed time, bool starts) {
    const BedrockClip& clip = *driver_.find_clip(playing.playhead.clip);
    const auto pace = [&](ChildPlayhead& child, Playhead& playhead, bool has_weight) {
      ClipStepper stepper(driver_, step_, playing.controller, playing.fires, child, playhead);
      if (starts) {
        stepper.start();
      }
      if (has_weight) {
        stepper.advance(time);
      }
    };
    ChildPlayhead& own = playing.children.front();
    own.phase += time;
    if (!driver_.is_group(playing.playhead.clip)) {
      scope().provide_ticks(Builtin::state_time, own.phase);
      pace(own, playing.playhead, true);
      return;
    }
    if (starts && playing.fires) {
      emitter_for(step_, playing.controller, playing.playhead.clip, own)
          .cross({.includes_from = true});
    }
    provide_time(own.phase);
    scope().run(clip.each_tick);
    for (std::size_t place = 0; place < clip.members.size(); ++place) {
      const Member& member = clip.members[place];
      provide_time(own.phase);
      const bool has_weight = scope().run_weight(member.weight) != 0;
      if (member.is_machine) {
        step_machine(member.index, time, starts, has_weight);
        continue;
      }
      ChildPlayhead& child = playing.children[1 + place];
      const BedrockClip& played = driver_.bedrock_.clips[member.index];
      Playhead playhead{
          .clip = driver_.first_clip_ + member.index, .loop = played.loop, .span = played.length};
      playhead.move(child.phase.raw());
      pace(child, playhead, has_weight);
      child.phase = playhead.phase;
    }
  }

  void provide_time(Fixed in_state) {
    scope().provide_ticks(Builtin::state_time, in_state);
    scope().provide_ticks(Builtin::anim_time, in_state);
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
    } else if (has_weight && !nested->paused && (step_.stepped_controllers & bit) == 0) {
      step_.stepped_controllers |= bit;
      advance_all(*nested, time);
      run_machine(step_, *nested);
    }
  }

  const BedrockDriver& driver_;
  Step& step_;
  const LibraryData& library_;
};

void BedrockDriver::start_children(Step& step, Controller& controller) const {
  GroupStepper(*this, step).start(controller, controller.entries.size() - 1);
}

void BedrockDriver::step_children(Step& step, Controller& controller) const {
  step.changed = true;
  GroupStepper(*this, step).advance_all(controller, 1);
}

bool BedrockDriver::step_node(Step& step, const ScriptedVisit& visit, Playhead& playhead) const {
  step.changed = true;
  return GroupStepper(*this, step).step_node(visit, playhead);
}

void BedrockDriver::begin_transitions(Step& step, const Controller& controller) const {
  const StateProgress progress = GroupStepper(*this, step).progress_of_state(controller);
  Scope& scope = scope_of(step);
  scope.provide_ticks(Builtin::state_time, progress.time);
  scope.provide_ticks(Builtin::anim_time, progress.time);
  scope.provide(Builtin::all_animations_finished, progress.have_all_played);
  scope.provide(Builtin::any_animation_finished, progress.has_any_played);
}

}  // namespace tactus::detail
