#include "playback/step/controller_stepper.hpp"

#include "playback/graph/graph_runs.hpp"
#include "playback/nodes/node_driver.hpp"
#include "playback/step/event_emitter.hpp"
#include "playback/step/fades.hpp"
#include "playback/step/pending_undos.hpp"
#include "playback/step/root_motion.hpp"
#include "tactus/math/compiler.hpp"

namespace tactus::detail {
namespace {

/// Clips of no length can follow each other for ever. The rest wait for the next tick.
constexpr int max_finishes_per_tick = 16;
constexpr int max_finishes_when_late = 1024;

}  // namespace

template <typename Fire>
void ControllerStepper::emit(std::uint64_t seams, Fire fire) {
  if (skips_keys_) {
    return;
  }
  const std::size_t first = step_.events.size();
  fire(EventEmitter(step_, controller_, present().playhead.clip, seams));
  track_undos(step_, controller_, first);
}

void ControllerStepper::run_tick() {
  fire_start_keys(step_.tick - 1);
  if (step_.tick == controller_.play.start && has_motion(step_.library, controller_)) {
    // The stored totals know nothing of a clip that was waiting.
    update_motion(step_.library, step_.state, step_.tick);
    step_.changed = true;
  }
  if (controller_.is_playing() && !controller_.is_waiting(step_.tick)) {
    const Place before = present_at(controller_, step_.tick - 1);
    Fixed overshoot = 0;
    emit(before.seams, [&](EventEmitter emitter) {
      if (has_children()) {
        return;
      }
      if (step_.tick == controller_.play.start) {
        emitter.start_at(before.playhead);
      } else {
        overshoot = emitter.travel(before.playhead, velocity());
      }
    });
    settle(overshoot);
  }
  if (will_hold_properties(step_.library, controller_) &&
      count_covered(controller_, step_.tick) != 0) {
    anchor();
  }
}

void ControllerStepper::play(const StoredCue& cue, Tick start, bool freeze_outgoing) {
  begin(cue, start, freeze_outgoing);
  if (start < step_.tick) {
    join_late(step_.tick - start);
  }
  if (start <= step_.tick) {
    start_playing();
  }
}

void ControllerStepper::start_playing() {
  if (controller_.is_playing() && !controller_.play.finished) {
    const Playhead& playhead = present().playhead;
    const Fixed position = playhead.position();
    for_each_key(step_.library.clips[playhead.clip].key_times, {position, position, false, true},
                 [&](std::uint32_t /*key*/) { controller_.play.has_pending_start = true; });
    controller_.play.has_pending_start |= has_children();
    start_graph(step_, controller_);
    settle();
  }
}

void ControllerStepper::fire_start_keys(Tick played_at) {
  if (std::exchange(controller_.play.has_pending_start, false)) {
    const Place place = present_at(controller_, played_at);
    emit(place.seams, [&](const EventEmitter& emitter) {
      has_children() ? step_.library.nodes->start_children(step_, controller_)
                     : emitter.start_at(place.playhead);
    });
    step_.changed = true;
  }
}

void ControllerStepper::queue(const StoredCue& cue) {
  if (controller_.is_playing() && !controller_.play.finished) {
    controller_.queue.push_back(cue);
    step_.changed = true;
  } else {
    play(cue, step_.tick, true);
  }
}

void ControllerStepper::stop(Fixed blend) {
  // A second stop can only hurry the first.
  const bool shows_nothing = count_covered(controller_, step_.tick) == controller_.entries.size();
  if (shows_nothing || (!controller_.is_playing() && blend == unset)) {
    return;
  }
  if (blend == unset) {
    const Fixed fade_out = controller_.play.fade_out;
    blend = fade_out != unset ? fade_out : controller_.settings.blend_out;
  }
  interrupt(controller_.play.finished);
  push_entry(step_, controller_, {.fade = fade_of(controller_.settings, blend, blend)});
  drop_covered(step_, controller_);
}

void ControllerStepper::halt() {
  if (!controller_.is_playing()) {
    return;
  }
  anchor();
  PlayInstance& play = controller_.play;
  play.start = std::min(play.start, step_.tick);
  play.has_pending_start = false;
  play.finished = true;
  play.halted = true;
  fire_pending_undos(step_, controller_);
  exit_graph_states(step_, controller_);

  // If it is set going again, its finish and its resets must not pass for those it has had.
  play.ordinal = play.played_at == step_.tick ? play.ordinal + 1 : 0;
  play.played_at = step_.tick;
  present().playhead.rate = 0;
  present().fade.elapsed = present().fade.longest();
  drop_covered(step_, controller_);
}

void ControllerStepper::forget_properties() {
  step_.state.held_properties.clear();
  for (BlendEntry& entry : controller_.entries) {
    entry.may_keep = false;
  }
  step_.changed = true;
}

void ControllerStepper::configure(const Settings& settings) {
  if (settings != controller_.settings) {
    update_motion_of(step_, controller_);

    // Entries that were covered under the old settings must hold no properties under the new.
    if (count_covered(controller_, step_.tick) != 0) {
      anchor();
    }
    controller_.settings = settings;
    step_.changed = true;
  }
}

void ControllerStepper::apply(const StartNow& /*command*/) {
  if (controller_.is_waiting(step_.tick)) {
    anchor();
    controller_.play.start = step_.tick;
    drop_covered(step_, controller_);
    start_playing();
  }
}

void ControllerStepper::apply(const ResolvedSection& command) {
  if (!controller_.is_playing()) {
    return;
  }
  const Playhead& old = present().playhead;
  const Fixed span = std::min(command.end, step_.library.clips[old.clip].length) - command.begin;
  if (span <= 0 || (command.begin == old.begin && span == old.span)) {
    return;
  }
  anchor();
  Playhead& playhead = present().playhead;
  PlayInstance& play = controller_.play;
  const Fixed position = playhead.position();
  const bool returning = playhead.is_returning(play.backwards);
  playhead.begin = command.begin;
  playhead.span = span;
  playhead.place(position, returning);
  ++play.pass;
  play.has_pending_start &= playhead.position() == position;
  play.finished &= play.halted || is_at_end(playhead, velocity());
  settle();
}

void ControllerStepper::apply(const SetRate& command) {
  if (controller_.is_playing() && command.rate != present().playhead.rate) {
    anchor();
    controller_.play.finished &= !std::exchange(controller_.play.halted, false);
    present().playhead.rate = command.rate;
    note_direction();
    settle();
  }
}

void ControllerStepper::apply(const SetSpeed& command) {
  if (command.speed != controller_.speed) {
    anchor();
    controller_.speed = command.speed;
    note_direction();
    settle();
  }
}

void ControllerStepper::apply(const SetLoop& command) {
  if (!controller_.is_playing() || command.loop == present().playhead.loop) {
    return;
  }
  anchor();
  Playhead& playhead = present().playhead;
  PlayInstance& play = controller_.play;
  if (playhead.span != 0 && playhead.is_returning(play.backwards)) {
    // Only a ping-pong has a way back, so the rate takes over its direction.
    playhead.phase = playhead.position() - playhead.begin;
    playhead.rate = -playhead.rate;
    play.backwards = !play.backwards;
  }
  playhead.loop = command.loop;
  if (playhead.span == 0 && playhead.ends()) {
    playhead.phase = 0;
  }
  if (play.finished && command.loop == LoopMode::once) {
    stop(unset);
    return;
  }
  ++play.pass;
  play.finished = false;
  settle();
}

void ControllerStepper::apply(const Seek& command) {
  if (!controller_.is_playing()) {
    return;
  }
  anchor();
  Playhead& playhead = present().playhead;
  PlayInstance& play = controller_.play;
  const Fixed from = playhead.position();
  playhead.seek(command.position, play.backwards);
  const Fixed to = playhead.position();
  ++play.pass;
  play.finished &= to == from && !play.halted;
  play.has_pending_start &= to == from;
  if (command.events && !controller_.is_waiting(step_.tick)) {
    emit(0, [&](const EventEmitter& emitter) { emitter.cross({from, to, to < from}); });

    // It may now play back over the same keys.
    ++play.pass;
  }
  settle();
}

void ControllerStepper::apply(const Pause& /*command*/) {
  if (!controller_.paused) {
    anchor();
    controller_.paused = true;
  }
}

void ControllerStepper::apply(const Resume& /*command*/) {
  if (controller_.paused) {
    anchor();
    controller_.paused = false;
    settle();
  }
}

void ControllerStepper::anchor() {
  update_motion_of(step_, controller_);
  anchor_graphs(step_, controller_);
  step_.changed = true;
  for (std::size_t index = 0; index < controller_.entries.size(); ++index) {
    BlendEntry& entry = controller_.entries[index];
    const Place place = place_at(controller_, index, step_.tick);
    entry.fade.elapsed = faded_at(controller_, index, step_.tick);
    entry.playhead.phase = place.playhead.phase;
    entry.has_lapped |= place.seams != 0;
    if (index + 1 == controller_.entries.size()) {
      controller_.play.pass += static_cast<std::uint32_t>(place.seams);
    }
  }
  if (controller_.paused && controller_.run.machine != none) {
    // Its time in a state stands still too.
    Tick& entered = controller_.run.entered;
    entered = std::min(entered + step_.tick - controller_.anchor, step_.tick);
  }
  controller_.anchor = step_.tick;
  drop_covered(step_, controller_);
}

void ControllerStepper::interrupt(bool freeze) {
  anchor();
  fire_start_keys(step_.tick);
  if (controller_.is_waiting(step_.tick)) {
    erase_entry(controller_, controller_.entries.size() - 1);
  } else if (controller_.is_playing()) {
    fire_pending_undos(step_, controller_);
    exit_graph_states(step_, controller_);
    present().playhead.rate = freeze ? 0 : present().playhead.rate;
  }
  if (std::exchange(controller_.paused, false)) {
    for (BlendEntry& entry : controller_.entries) {
      entry.playhead.rate = 0;
    }
  }
}

void ControllerStepper::begin(const StoredCue& cue, Tick start, bool freeze_outgoing) {
  const bool asks_for_fade = cue.blend > 0 && cue.playhead.span != 0;
  const bool restarts = controller_.is_playing() && !controller_.is_waiting(step_.tick) &&
                        present().playhead.clip == cue.playhead.clip && start <= step_.tick &&
                        !asks_for_fade;
  if (step_.library.clips[cue.playhead.clip].has_motion) {
    update_motion(step_.library, step_.state, step_.tick);
  }
  interrupt(freeze_outgoing);

  // At a speed of zero, it takes the direction that it will have afterwards.
  const Fixed rate = cue.playhead.rate;
  const bool backwards = controller_.speed < 0 ? rate > 0 : rate < 0;
  BlendEntry entry{first_place(cue, backwards), fade_into(controller_, cue)};
  entry.is_paced = step_.library.clips[cue.playhead.clip].is_paced;
  if (restarts) {
    // It takes the old entry's place in any fade, so that the other clips' weights do not jump.
    entry.fade = present().fade;
    retire_entry(step_, controller_, controller_.entries.size() - 1);
  }
  push_entry(step_, controller_, entry);

  PlayInstance& play = controller_.play;
  play = {.start = start,
          .played_at = step_.tick,
          .ordinal = play.played_at == step_.tick ? play.ordinal + 1 : 0,
          .fade_out = cue.fade_out,
          .backwards = backwards};
  drop_covered(step_, controller_);
}

void ControllerStepper::join_late(Tick ticks) {
  const Fixed overshoot =
      move_on(wide_multiply(ticks, velocity().raw()), ticks * pace_of(controller_));
  if (overshoot != 0) {
    skips_keys_ = true;
    settle(overshoot);
    skips_keys_ = false;
  }
}

Fixed ControllerStepper::move_on(Wide distance, Fixed faded) {
  BlendEntry& entry = present();
  Playhead& playhead = entry.playhead;
  const Wide reached = playhead.phase.raw() + distance;
  const std::uint64_t seams = playhead.move(distance);
  const Fixed overshoot =
      Fixed::from_raw(playhead.ends() ? saturate(wide_abs(reached - playhead.phase.raw())) : 0);
  controller_.play.pass = static_cast<std::uint32_t>(seams);
  entry.has_lapped = seams != 0;
  entry.fade.elapsed = std::min(std::max(entry.fade.elapsed, faded), entry.fade.longest());
  drop_covered(step_, controller_);
  return overshoot;
}

void ControllerStepper::settle(Fixed overshoot) {
  const int max_finishes = skips_keys_ ? max_finishes_when_late : max_finishes_per_tick;
  for (int finishes = 0; finishes < max_finishes; ++finishes) {
    if (!controller_.is_playing() || !present().playhead.ends() || controller_.paused ||
        controller_.play.finished || controller_.is_waiting(step_.tick) ||
        !is_at_end(present_at(controller_, step_.tick).playhead, velocity())) {
      return;
    }
    anchor();
    fire_start_keys(step_.tick);
    EventEmitter(step_, controller_, present().playhead.clip).finish();
    controller_.play.finished = true;

    const StoredCue next = take_next();
    if (next.playhead.clip != none) {
      overshoot = carry_into(next, overshoot);
    } else if (present().playhead.loop == LoopMode::once) {
      stop(unset);
    }
  }
}

Fixed ControllerStepper::carry_into(const StoredCue& next, Fixed overshoot) {
  // The part of the tick that is left is overshoot / old_speed.
  const Fixed old_speed = abs(velocity());
  const auto over_time_left = [&](Fixed speed) {
    const Wide product = wide_multiply(overshoot.raw(), speed.raw());
    return Fixed::from_raw(product == 0 ? 0 : saturate(wide_divide(product, old_speed.raw())));
  };
  begin(next, step_.tick, true);
  start_graph(step_, controller_);
  if (has_children()) {
    emit(0, [&](const EventEmitter& /*emitter*/) {
      step_.library.nodes->start_children(step_, controller_);
    });
    return 0;
  }

  const Fixed distance = over_time_left(velocity());
  const Fixed faded = over_time_left(pace_of(controller_));
  emit(0, [&](EventEmitter emitter) {
    emitter.start_at(present().playhead);
    emitter.travel(present().playhead, distance);
  });
  if (!skips_keys_) {
    add_carried_motion(step_.library, step_.state, controller_, distance, faded);
  }
  return move_on(distance.raw(), faded);
}

StoredCue ControllerStepper::take_next() {
  if (controller_.run.machine != none) {
    return {};
  }
  if (std::vector<StoredCue>& queue = controller_.queue; !queue.empty()) {
    const StoredCue next = queue.front();
    queue.erase(queue.begin());
    return next;
  }
  const std::uint32_t clip = present().playhead.clip;
  const auto set = std::ranges::find(controller_.next_clips, clip, &NextClip::clip);
  return set != controller_.next_clips.end() ? set->next : step_.library.clips[clip].next;
}

void ControllerStepper::note_direction() {
  if (!controller_.is_playing()) {
    return;
  }
  PlayInstance& play = controller_.play;
  const Fixed heading = present().playhead.rate * controller_.speed;
  if (heading != 0 && (heading < 0) != play.backwards) {
    play.backwards = heading < 0;
    play.finished = false;
    ++play.pass;
  }
}

TACTUS_FLATTEN Due controller_due(const LibraryData& library, const Controller& controller,
                                  Tick now) {
  if (controller.play.has_pending_start) {
    return {now + 1};
  }
  Due due{will_hold_properties(library, controller) ? next_covering(controller, now) : never};
  if (!controller.is_playing() || controller.play.finished) {
    return due;
  }

  if (controller.is_waiting(now)) {
    return {std::min(due.change, controller.play.start)};
  }
  const Playhead playhead = present_at(controller, now).playhead;
  const Fixed velocity = velocity_of(controller, playhead.rate);
  if (!controller.paused && is_at_end(playhead, velocity)) {
    return {now + 1};
  }
  if (velocity == 0 || playhead.span == 0) {
    return due;
  }
  const LibraryClip& clip = library.clips[playhead.clip];
  due.event = now + ticks_to_event(playhead, velocity, &clip.key_times);
  if (clip.has_undos_on_stop) {
    due.change = std::min(due.change, due.event);
  } else if (playhead.ends()) {
    due.change = std::min(due.change, now + ticks_to_event(playhead, velocity, nullptr));
  }
  return due;
}

}  // namespace tactus::detail
