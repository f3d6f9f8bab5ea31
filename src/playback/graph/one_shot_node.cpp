#include "playback/graph/outgoing.hpp"

namespace tactus::detail {
namespace {

/// The state's `fade_in` and `fade_out` are the times since each began. Its `position` is how much
/// of the base its outgoing clips covered when they were detached.
class OneShotStepper {
 public:
  OneShotStepper(const NodeVisit& at, const graph::OneShot& shot)
      : at_(at), stepper_(at.stepper), shot_(shot), state_(at.stepper.selector(at.node)) {}

  NodeTime run() {
    const Fixed request = stepper_.inputs().take(at_.node.parameter);
    if (request == abort_request || stepper_.is_reset(at_.visit)) {
      end();
      state_.will_repeat = false;
    }
    const std::size_t first = stepper_.run().shown.size();
    const bool is_due = count_down();
    const bool is_ending = state_.is_active && play_on();
    const bool fires = request == fire_request || is_due;
    if (fires) {
      fire(first);
    }
    apply_own_weight(at_, first);
    const Fixed left = shot_.adds ? 1 : 1 - coverage();

    // Only now, since the shot has been given its weight for this tick.
    if (!fires && (is_ending || request == fade_out_request)) {
      state_.is_fading_out = state_.is_active;
      state_.will_repeat &= request != fade_out_request;
    }
    return stepper_.visit_input(at_.node, 0, at_.visit, {left, Masking::covered, true});
  }

 private:
  static Fixed progress(const FadeCurve& curve, Fixed elapsed, Fixed length) {
    return elapsed >= length ? 1 : std::clamp<Fixed>(along_curve(curve, elapsed / length), 0, 1);
  }

  [[nodiscard]] Fixed faded_in() const {
    return progress(shot_.fade_in_curve, state_.fade_in, shot_.fade_in);
  }

  [[nodiscard]] Fixed not_faded_out() const {
    return state_.is_fading_out
               ? 1 - progress(shot_.fade_out_curve, state_.fade_out, shot_.fade_out)
               : 1;
  }

  [[nodiscard]] Fixed coverage() const {
    return state_.is_active ? not_faded_out() * lerp(state_.position, 1, faded_in()) : 0;
  }

  /// Returns whether it is time to repeat.
  bool count_down() {
    if (state_.is_active || !state_.will_repeat) {
      return false;
    }
    state_.timer = std::max<Fixed>(state_.timer - abs(at_.visit.delta), 0);
    return state_.timer == 0;
  }

  NodeTime visit_shot(const Visit& visit, Fixed weight) {
    Visit inner = apart_from(visit);
    inner.weight = weight;
    return stepper_.visit_input(at_.node, 1, inner, {.masking = Masking::inside});
  }

  /// Returns whether it is time to fade out.
  bool play_on() {
    const Fixed elapsed = abs(at_.visit.delta);
    state_.fade_in = std::min(state_.fade_in + elapsed, shot_.fade_in);
    state_.fade_out =
        state_.is_fading_out ? std::min(state_.fade_out + elapsed, shot_.fade_out) : 0;
    if (state_.fade_in == shot_.fade_in) {
      drop_outgoing(at_);
    }
    const std::size_t first = stepper_.run().shown.size();
    show_outgoing(at_, not_faded_out() * (1 - faded_in()));
    Visit going_on = at_.visit;
    going_on.seeks = false;
    const NodeTime time = visit_shot(going_on, not_faded_out() * faded_in());
    if (state_.is_fading_out && state_.fade_out == shot_.fade_out) {
      hide_shown(at_, first);
      end();
      return false;
    }
    return !time.loops && is_ending_within(time, shot_.fade_out, at_.visit);
  }

  void fire(std::size_t first) {
    const Fixed covered = coverage();
    shot_.fade_in != 0 ? detach_shown(at_, first) : hide_shown(at_, first);
    state_ = {.position = covered,
              .pass = state_.pass,
              .is_active = true,
              .will_repeat = shot_.repeat_after.has_value()};
    Visit start = at_.visit.seeking(0);
    start.moves_root = false;
    visit_shot(start, faded_in());
  }

  void end() {
    stepper_.exit_states(at_.node.inputs[1]);
    drop_outgoing(at_);
    const bool repeats = state_.is_active && state_.will_repeat;
    state_ = {.pass = state_.pass, .will_repeat = repeats};
    if (repeats) {
      state_.timer = shot_.repeat_after.value_or(0) +
                     stepper_.draw_random(at_.node, state_, shot_.repeat_jitter);
    }
  }

  const NodeVisit& at_;
  GraphStepper& stepper_;
  const graph::OneShot& shot_;
  SelectorState& state_;
};

}  // namespace

NodeTime visit_kind(const NodeVisit& at, const graph::OneShot& shot) {
  return at.stepper.is_peeking() ? NodeTime() : OneShotStepper(at, shot).run();
}

}  // namespace tactus::detail
