#include "playback/player.hpp"

#include "playback/announcer.hpp"
#include "playback/fades.hpp"
#include "playback/resets.hpp"
#include "playback/root_motion.hpp"
#include "playback/voices.hpp"

namespace tactus::detail {
namespace {

/// Clips of no length can follow each other for ever. The rest wait for the next tick.
constexpr int max_finishes_per_tick = 16;
constexpr int max_finishes_when_late = 1024;

Playhead first_place(const StoredCue& cue, bool backwards) {
  Playhead playhead = cue.playhead;
  const bool from_end = backwards && (!cue.has_offset || playhead.phase == playhead.span);
  const Fixed offset = std::exchange(playhead.phase, from_end ? playhead.span : 0);
  if (cue.has_offset && !from_end) {
    playhead.move(offset.raw());
  }
  return playhead;
}

}  // namespace

template <typename Fire>
void Player::announce(std::uint64_t seams, Fire fire) {
  if (skips_keys_) {
    return;
  }
  const std::size_t first = step_.firings.size();
  fire(Announcer(step_, controller_, present().playhead.clip, seams));
  count_resets(step_, controller_, first);
}

void Player::run_tick(MotionMixer* motion) {
  fire_start_keys(step_.tick - 1);
  if (controller_.is_playing() && !controller_.is_waiting(step_.tick)) {
    const Place before = present_at(controller_, step_.tick - 1);
    Fixed overshoot = 0;
    announce(before.seams, [&](Announcer announcer) {
      if (has_voices()) {
        return;
      }
      if (step_.tick == controller_.performance.start) {
        announcer.start_at(before.playhead);
      } else {
        overshoot = announcer.travel(before.playhead, velocity());
      }
    });
    settle(overshoot, motion);
  }
  if (will_latch(step_.library, controller_) && count_covered(controller_, step_.tick) != 0) {
    anchor();
  }
}

void Player::play(const StoredCue& cue, Tick start, bool freeze_outgoing) {
  begin(cue, start, freeze_outgoing);
  if (start < step_.tick) {
    join_late(step_.tick - start);
  }
  if (start <= step_.tick) {
    set_off();
  }
}

void Player::set_off() {
  if (controller_.is_playing() && !controller_.performance.finished) {
    const Playhead& playhead = present().playhead;
    const Fixed position = playhead.position();
    for_each_key(step_.library.clips[playhead.clip].key_times, {position, position, false, true},
                 [&](std::uint32_t /*key*/) { controller_.performance.owes_start = true; });
    controller_.performance.owes_start |= has_voices();
    settle();
  }
}

void Player::fire_start_keys(Tick played_at) {
  if (std::exchange(controller_.performance.owes_start, false)) {
    const Place place = present_at(controller_, played_at);
    announce(place.seams, [&](const Announcer& announcer) {
      has_voices() ? start_voices(step_, controller_) : announcer.start_at(place.playhead);
    });
    step_.changed = true;
  }
}

void Player::queue(const StoredCue& cue) {
  if (controller_.is_playing() && !controller_.performance.finished) {
    controller_.queue.push_back(cue);
    step_.changed = true;
  } else {
    play(cue, step_.tick, true);
  }
}

void Player::stop(Fixed blend) {
  // A second stop can only hurry the first.
  const bool shows_nothing = count_covered(controller_, step_.tick) == controller_.entries.size();
  if (shows_nothing || (!controller_.is_playing() && blend == unset)) {
    return;
  }
  if (blend == unset) {
    const Fixed fade_out = controller_.performance.fade_out;
    blend = fade_out != unset ? fade_out : controller_.settings.blend_out;
  }
  interrupt(controller_.performance.finished);
  push_entry(step_, controller_, {.fade = fade_of(controller_.settings, blend, blend)});
  drop_covered(step_, controller_);
}

void Player::halt() {
  if (!controller_.is_playing()) {
    return;
  }
  anchor();
  Performance& performance = controller_.performance;
  performance.start = std::min(performance.start, step_.tick);
  performance.owes_start = false;
  performance.finished = true;
  performance.halted = true;
  pay_resets(step_, controller_);

  // If it is set going again, its finish and its resets must not pass for those it has had.
  performance.ordinal = performance.played_at == step_.tick ? performance.ordinal + 1 : 0;
  performance.played_at = step_.tick;
  present().playhead.rate = 0;
  present().fade.elapsed = present().fade.longest();
  drop_covered(step_, controller_);
}

void Player::forget_properties() {
  step_.state.latches.clear();
  for (Entry& entry : controller_.entries) {
    entry.may_keep = false;
  }
  step_.changed = true;
}

void Player::configure(const Settings& settings) {
  if (settings != controller_.settings) {
    // Entries that were covered under the old settings must not latch under the new.
    if (count_covered(controller_, step_.tick) != 0) {
      anchor();
    }
    controller_.settings = settings;
    step_.changed = true;
  }
}

void Player::apply(const StartNow& /*order*/) {
  if (controller_.is_waiting(step_.tick)) {
    anchor();
    controller_.performance.start = step_.tick;
    drop_covered(step_, controller_);
    set_off();
  }
}

void Player::apply(const SectionOrder& order) {
  if (!controller_.is_playing()) {
    return;
  }
  const Playhead& old = present().playhead;
  const Fixed span = std::min(order.end, step_.library.clips[old.clip].length) - order.begin;
  if (span <= 0 || (order.begin == old.begin && span == old.span)) {
    return;
  }
  anchor();
  Playhead& playhead = present().playhead;
  Performance& performance = controller_.performance;
  const Fixed position = playhead.position();
  const bool returning = playhead.is_returning(performance.backwards);
  playhead.begin = order.begin;
  playhead.span = span;
  playhead.place(position, returning);
  ++performance.pass;
  performance.owes_start &= playhead.position() == position;
  performance.finished &= performance.halted || is_at_end(playhead, velocity());
  settle();
}

void Player::apply(const SetRate& order) {
  if (controller_.is_playing() && order.rate != present().playhead.rate) {
    anchor();
    controller_.performance.finished &= !std::exchange(controller_.performance.halted, false);
    present().playhead.rate = order.rate;
    note_direction();
    settle();
  }
}

void Player::apply(const SetSpeed& order) {
  if (order.speed != controller_.speed) {
    anchor();
    controller_.speed = order.speed;
    note_direction();
    settle();
  }
}

void Player::apply(const SetLoop& order) {
  if (!controller_.is_playing() || order.loop == present().playhead.loop) {
    return;
  }
  anchor();
  Playhead& playhead = present().playhead;
  Performance& performance = controller_.performance;
  if (playhead.span != 0 && playhead.is_returning(performance.backwards)) {
    // Only a ping-pong has a way back, so the rate takes over its direction.
    playhead.phase = playhead.position() - playhead.begin;
    playhead.rate = -playhead.rate;
    performance.backwards = !performance.backwards;
  }
  playhead.loop = order.loop;
  if (playhead.span == 0 && playhead.ends()) {
    playhead.phase = 0;
  }
  if (performance.finished && order.loop == LoopMode::once) {
    stop(unset);
    return;
  }
  ++performance.pass;
  performance.finished = false;
  settle();
}

void Player::apply(const Seek& order) {
  if (!controller_.is_playing()) {
    return;
  }
  anchor();
  Playhead& playhead = present().playhead;
  Performance& performance = controller_.performance;
  const Fixed from = playhead.position();
  playhead.seek(order.position, performance.backwards);
  const Fixed to = playhead.position();
  ++performance.pass;
  performance.finished &= to == from && !performance.halted;
  performance.owes_start &= to == from;
  if (order.events && !controller_.is_waiting(step_.tick)) {
    announce(0, [&](const Announcer& announcer) { announcer.cross({from, to, to < from}); });

    // It may now play back over the same keys.
    ++performance.pass;
  }
  settle();
}

void Player::apply(const Pause& /*order*/) {
  if (!controller_.paused) {
    anchor();
    controller_.paused = true;
  }
}

void Player::apply(const Resume& /*order*/) {
  if (controller_.paused) {
    anchor();
    controller_.paused = false;
    settle();
  }
}

void Player::anchor() {
  step_.changed = true;
  for (std::size_t index = 0; index < controller_.entries.size(); ++index) {
    Entry& entry = controller_.entries[index];
    const Place place = place_at(controller_, index, step_.tick);
    entry.fade.elapsed = faded_at(controller_, index, step_.tick);
    entry.playhead.phase = place.playhead.phase;
    entry.has_lapped |= place.seams != 0;
    if (index + 1 == controller_.entries.size()) {
      controller_.performance.pass += static_cast<std::uint32_t>(place.seams);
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

void Player::interrupt(bool freeze) {
  anchor();
  fire_start_keys(step_.tick);
  if (controller_.is_waiting(step_.tick)) {
    erase_entry(controller_, controller_.entries.size() - 1);
  } else if (controller_.is_playing()) {
    pay_resets(step_, controller_);
    present().playhead.rate = freeze ? 0 : present().playhead.rate;
  }
  if (std::exchange(controller_.paused, false)) {
    for (Entry& entry : controller_.entries) {
      entry.playhead.rate = 0;
    }
  }
}

void Player::begin(const StoredCue& cue, Tick start, bool freeze_outgoing) {
  const bool restarts = controller_.is_playing() && !controller_.is_waiting(step_.tick) &&
                        present().playhead.clip == cue.playhead.clip && start <= step_.tick;
  interrupt(freeze_outgoing);

  // At a speed of zero, it takes the direction that it will have afterwards.
  const Fixed rate = cue.playhead.rate;
  const bool backwards = controller_.speed < 0 ? rate > 0 : rate < 0;
  Entry entry{first_place(cue, backwards), fade_into(controller_, cue)};
  entry.is_paced = step_.library.clips[cue.playhead.clip].is_paced;
  if (restarts) {
    // It takes the old entry's place in any fade, so that the other clips' weights do not jump.
    entry.fade = present().fade;
    retire_entry(step_, controller_, controller_.entries.size() - 1);
  }
  push_entry(step_, controller_, entry);

  Performance& performance = controller_.performance;
  performance = {.start = start,
                 .played_at = step_.tick,
                 .ordinal = performance.played_at == step_.tick ? performance.ordinal + 1 : 0,
                 .fade_out = cue.fade_out,
                 .backwards = backwards};
  drop_covered(step_, controller_);
}

void Player::join_late(Tick ticks) {
  const Fixed overshoot =
      move_on(wide_multiply(ticks, velocity().raw()), ticks * pace_of(controller_));
  if (overshoot != 0) {
    skips_keys_ = true;
    settle(overshoot);
    skips_keys_ = false;
  }
}

Fixed Player::move_on(Wide distance, Fixed faded) {
  Entry& entry = present();
  Playhead& playhead = entry.playhead;
  const Wide reached = playhead.phase.raw() + distance;
  const std::uint64_t seams = playhead.move(distance);
  const Fixed overshoot =
      Fixed::from_raw(playhead.ends() ? saturate(wide_abs(reached - playhead.phase.raw())) : 0);
  controller_.performance.pass = static_cast<std::uint32_t>(seams);
  entry.has_lapped = seams != 0;
  entry.fade.elapsed = std::min(std::max(entry.fade.elapsed, faded), entry.fade.longest());
  drop_covered(step_, controller_);
  return overshoot;
}

void Player::settle(Fixed overshoot, MotionMixer* motion) {
  const int max_finishes = skips_keys_ ? max_finishes_when_late : max_finishes_per_tick;
  for (int finishes = 0; finishes < max_finishes; ++finishes) {
    if (!controller_.is_playing() || !present().playhead.ends() || controller_.paused ||
        controller_.performance.finished || controller_.is_waiting(step_.tick) ||
        !is_at_end(present_at(controller_, step_.tick).playhead, velocity())) {
      return;
    }
    anchor();
    fire_start_keys(step_.tick);
    Announcer(step_, controller_, present().playhead.clip).finish();
    controller_.performance.finished = true;

    const StoredCue next = take_next();
    if (next.playhead.clip != none) {
      overshoot = carry_into(next, overshoot, motion);
    } else if (present().playhead.loop == LoopMode::once) {
      stop(unset);
    }
  }
}

Fixed Player::carry_into(const StoredCue& next, Fixed overshoot, MotionMixer* motion) {
  // The part of the tick that is left is overshoot / old_speed.
  const Fixed old_speed = abs(velocity());
  const auto over_time_left = [&](Fixed speed) {
    const Wide product = wide_multiply(overshoot.raw(), speed.raw());
    return Fixed::from_raw(product == 0 ? 0 : saturate(wide_divide(product, old_speed.raw())));
  };
  begin(next, step_.tick, true);
  if (has_voices()) {
    announce(0, [&](const Announcer& /*announcer*/) { start_voices(step_, controller_); });
    return 0;
  }

  const Fixed distance = over_time_left(velocity());
  const Fixed faded = over_time_left(pace_of(controller_));
  announce(0, [&](Announcer announcer) {
    announcer.start_at(present().playhead);
    announcer.travel(present().playhead, distance);
  });
  if (motion != nullptr) {
    motion->follow(present(), distance, faded);
  }
  return move_on(distance.raw(), faded);
}

StoredCue Player::take_next() {
  if (controller_.run.machine != none) {
    return {};
  }
  if (std::vector<StoredCue>& queue = controller_.queue; !queue.empty()) {
    const StoredCue next = queue.front();
    queue.erase(queue.begin());
    return next;
  }
  const std::uint32_t clip = present().playhead.clip;
  const auto set = std::ranges::find(controller_.successors, clip, &Successor::clip);
  return set != controller_.successors.end() ? set->next : step_.library.clips[clip].next;
}

void Player::note_direction() {
  if (!controller_.is_playing()) {
    return;
  }
  Performance& performance = controller_.performance;
  const Fixed heading = present().playhead.rate * controller_.speed;
  if (heading != 0 && (heading < 0) != performance.backwards) {
    performance.backwards = heading < 0;
    performance.finished = false;
    ++performance.pass;
  }
}

Due player_due(const LibraryData& library, const Controller& controller, Tick now) {
  if (controller.performance.owes_start) {
    return {now + 1};
  }
  Due due{will_latch(library, controller) ? next_covering(controller, now) : never};
  if (!controller.is_playing() || controller.performance.finished) {
    return due;
  }

  if (controller.is_waiting(now)) {
    return {std::min(due.change, controller.performance.start)};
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
  if (clip.owes_resets) {
    due.change = std::min(due.change, due.event);
  } else if (playhead.ends()) {
    due.change = std::min(due.change, now + ticks_to_event(playhead, velocity, nullptr));
  }
  return due;
}

}  // namespace tactus::detail
