// AnimationNodeAnimation. Its state counts along a timeline, which maps to a place in the clip.

#include "playback/graph/godot/godot_time.hpp"
#include "tactus/math/compiler.hpp"

namespace tactus::detail {
namespace {

/// Where a time falls in a length, by a loop mode.
Fixed place_in(Fixed time, Fixed length, LoopMode loop) {
  Playhead playhead{.loop = loop, .span = length};
  playhead.move(time.raw());
  return length != 0 ? playhead.position() : 0;
}

class AnimationStepper {
 public:
  AnimationStepper(const NodeVisit& at, const graph::GodotAnimation& given)
      : at_(at),
        given_(given),
        clock_(at.stepper),
        loop_(at.node.clip.playhead.loop),
        before_(at.stepper.clip(at.node)),
        state_(before_) {}

  ClipMove run(Fixed distance) {
    const Visit& visit = at_.visit;
    const Fixed delta = visit.seeks && visit.moves_root ? before_.phase - visit.time : distance;
    Fixed target =
        visit.seeks ? visit.time : before_.phase + (before_.is_backwards ? -delta : delta);
    NodeTime time{.length = given_.timeline_length,
                  .delta = delta,
                  .loops = loop_ != LoopMode::hold,
                  .reaches_end = !clock_.is_below(target + delta, given_.timeline_length)};
    const bool starts = at_.stepper.is_reset(visit);
    if (starts && given_.advances_on_start) {
      target = delta;
    }
    time.loops ? go_round(target) : go_within(target, time.delta);
    time.position = state_.phase;
    if (at_.stepper.is_peeking()) {
      return {.time = time};
    }
    state_.step = visit.seeks ? 0 : (time.loops ? delta : state_.phase - before_.phase);
    fire_events(starts, target);
    keep_state(time.delta);
    return {clip_position(state_.phase), root_step(time.delta), time};
  }

 private:
  void go_round(Fixed target) {
    const Fixed length = given_.timeline_length;
    const bool turns = clock_.is_below(target, 0) || clock_.is_above(target, length);
    state_.is_backwards =
        loop_ == LoopMode::pingpong && before_.is_backwards != (turns && length != 0);
    state_.phase = place_in(target, length, loop_);
  }

  /// Past an end, the engine adds the overshoot to the delta that it reports.
  void go_within(Fixed target, Fixed& delta) {
    const Fixed length = given_.timeline_length;
    state_.phase = std::clamp<Fixed>(target, 0, length);
    state_.is_backwards = false;
    if (clock_.is_below(target, 0) || clock_.is_above(target, length)) {
      delta += target - state_.phase;
    }
    const bool had_ended = given_.plays_backwards ? !clock_.is_above(before_.phase, 0)
                                                  : !clock_.is_below(before_.phase, length);
    delta = had_ended ? 0 : delta;
  }

  [[nodiscard]] Fixed stretched(Fixed time) const {
    if (!given_.stretches || given_.clip_length == given_.timeline_length ||
        given_.timeline_length == 0) {
      return time;
    }
    const Wide product = wide_multiply(time.raw(), given_.clip_length.raw());
    return Fixed::from_raw(saturate(product / given_.timeline_length.raw()));
  }

  /// Before it is wrapped, clamped or reversed.
  [[nodiscard]] Fixed clip_time(Fixed phase) const {
    return stretched(phase + given_.start_offset);
  }

  /// The bake has moved the clip's end and its keys onto whole ticks.
  [[nodiscard]] Fixed as_baked(Fixed position) const {
    const Fixed length = at_.node.clip.playhead.span;
    position = given_.plays_backwards ? given_.clip_length - position : position;
    if (!clock_.is_below(position, given_.clip_length) &&
        (loop_ != LoopMode::loop || position == given_.clip_length)) {
      return length;
    }
    const Fixed whole = round(position);
    return std::clamp<Fixed>(clock_.is_equal(position, whole) && whole < length ? whole : position,
                             0, length - Fixed::from_raw(length != 0 ? 1 : 0));
  }

  [[nodiscard]] Fixed clip_position(Fixed phase) const {
    return as_baked(place_in(clip_time(phase), given_.clip_length, loop_));
  }

  /// The distance back from its position that the engine takes root motion over.
  [[nodiscard]] Fixed root_step(Fixed delta) const {
    if (at_.visit.seeks && !at_.visit.moves_root) {
      return 0;
    }
    const Fixed length = given_.clip_length;
    const bool is_returning =
        loop_ == LoopMode::pingpong && length != 0 &&
        !clock_.is_below(place_in(clip_time(state_.phase), 2 * length, LoopMode::loop), length);
    const bool is_reversed = (is_returning != state_.is_backwards) != given_.plays_backwards;
    return stretched(is_reversed ? -delta : delta);
  }

  void cross_keys(EventEmitter& emitter, Fixed from, Fixed to) {
    Playhead playhead{.loop = loop_, .span = given_.clip_length};
    playhead.move(clip_time(from).raw());
    const Fixed distance = playhead.ends()
                               ? place_in(clip_time(to), playhead.span, loop_) - playhead.phase
                               : clip_time(to) - clip_time(from);
    walk(playhead, distance, [&](Stretch stretch) {
      stretch.from = as_baked(stretch.from);
      stretch.to = as_baked(stretch.to);
      stretch.descends = stretch.descends != given_.plays_backwards;
      emitter.cross(stretch);
      if (stretch.ends_at_seam) {
        emitter.fire_seam();
      }
    });
  }

  /// Counts the laps of the clip and the turns of the timeline.
  [[nodiscard]] std::uint32_t passes_to(Fixed target) const {
    Playhead playhead{.loop = loop_, .span = given_.clip_length};
    playhead.move(clip_time(before_.phase).raw());
    const std::uint64_t seams = playhead.move((clip_time(target) - clip_time(before_.phase)).raw());
    const bool reverses =
        state_.step != 0 && before_.step != 0 && (state_.step < 0) != (before_.step < 0);
    const bool jumps = loop_ != LoopMode::hold && target != state_.phase;
    return static_cast<std::uint32_t>(seams) + (reverses || jumps || state_.step < 0 ? 1 : 0);
  }

  [[nodiscard]] const LibraryClip& clip() const {
    return at_.stepper.library().clips[at_.node.clip.playhead.clip];
  }

  /// A seek that moves the root fires the last key before it. Any other fires one that it lands on.
  [[nodiscard]] Fixed key_to_fire(Fixed position) const {
    const std::uint32_t passed = clip().key_times.count_through(position.raw());
    return at_.visit.moves_root && passed != 0 ? clip().events[passed - 1].time : position;
  }

  void fire_events(bool starts, Fixed target) {
    GraphEvents* events = at_.stepper.events();
    if (at_.visit.seeks && events != nullptr) {
      events->release(at_.index, state_.pass);
    }
    const bool moves = !at_.visit.seeks && target != before_.phase;
    const std::uint32_t pass = state_.pass + (at_.visit.seeks ? 1 : 0);
    state_.pass = pass + (moves ? passes_to(target) : 0);
    const bool is_within_lap = loop_ != LoopMode::hold && state_.pass == pass;
    const bool may_fire = at_.visit.seeks || (moves && (!is_within_lap || !clip().events.empty()));
    if (events != nullptr && may_fire) {
      events->emit(at_.index, pass, at_.visit.regions,
                   [&](EventEmitter emitter) { fire_keys(emitter, starts, target); });
    }
  }

  void fire_keys(EventEmitter& emitter, bool starts, Fixed target) {
    const bool ends = loop_ == LoopMode::hold;
    if (starts && ends) {
      emitter.start();
    }
    if (at_.visit.seeks) {
      const Fixed first = key_to_fire(clip_position(starts ? 0 : state_.phase));
      emitter.cross({first, first, given_.plays_backwards, true});
    }
    if (!at_.visit.seeks || (starts && given_.advances_on_start)) {
      cross_keys(emitter, at_.visit.seeks ? 0 : before_.phase, ends ? state_.phase : target);
    }
    if (ends && clock_.is_below(clip_time(before_.phase), given_.clip_length) &&
        !clock_.is_below(clip_time(state_.phase), given_.clip_length)) {
      emitter.finish();
    }
  }

  void keep_state(Fixed reported_delta) {
    const bool is_plain_loop = loop_ == LoopMode::loop && given_.start_offset == 0 &&
                               given_.clip_length == given_.timeline_length &&
                               !given_.plays_backwards;

    // Otherwise it may come near enough to a whole tick for as_baked() to move it there.
    constexpr std::int64_t coarse_step = Fixed::raw_one / 64;
    const bool is_coarse = (state_.step.raw() | state_.phase.raw()) % coarse_step == 0;
    const bool follows_clock = is_plain_loop && is_coarse && state_.step > 0;
    const bool is_still = state_.step == 0 && reported_delta == 0;
    if (at_.visit.seeks || !(is_still || follows_clock)) {
      at_.stepper.note_change();
    }
    state_.has_lapped = !at_.visit.seeks && (before_.has_lapped || state_.pass != before_.pass);
    state_.is_visited = true;
    state_.is_heard = at_.visit.regions != 0;
    at_.stepper.clip(at_.node) = state_;
  }

  const NodeVisit& at_;
  const graph::GodotAnimation& given_;
  GodotTime clock_;
  LoopMode loop_;
  ClipState before_;
  ClipState state_;
};

}  // namespace

TACTUS_NOINLINE ClipMove move_kind(const NodeVisit& at, const graph::GodotAnimation& animation,
                                   Fixed distance) {
  return AnimationStepper(at, animation).run(distance);
}

}  // namespace tactus::detail
