// AnimationNodeOneShot. The state's `fade_in` and `fade_out` are what is left of each.

#include "playback/graph/godot/godot_time.hpp"

namespace tactus::detail {
namespace {

class GodotOneShotStepper {
 public:
  GodotOneShotStepper(const NodeVisit& at, const graph::GodotOneShot& shot)
      : at_(at),
        stepper_(at.stepper),
        shot_(shot),
        clock_(at.stepper),
        visit_(at.visit),
        state_(at.stepper.selector(at.node)) {
    if (visit_.seeks && visit_.moves_root) {
      visit_.delta = state_.position - visit_.time;
    }
  }

  NodeTime run() {
    const bool was_playing = state_.is_active && !state_.is_fading_out;
    const bool fires = take_request(was_playing);
    if (!fires && !state_.is_active) {
      save();
      return stepper_.visit_input(at_.node, 0, visit_, {.always_runs = shot_.keeps_base_running});
    }
    // The lengths of the fades are written only at the end, which a peek can prevent.
    SelectorState early = state_;
    early.fade_in = stepper_.selector(at_.node).fade_in;
    early.fade_out = stepper_.selector(at_.node).fade_out;
    save(early);

    const Fixed blend = blend_of_shot();
    const NodeTime base = visit_base(blend);
    Visit of_shot = without_group(visit_);
    if (fires || visit_.seeks) {
      of_shot = of_shot.seeking(fires ? 0 : state_.position);
    }
    const NodeTime time =
        stepper_.visit_input(at_.node, 1, of_shot, {above_zero(blend), Masking::inside, true});
    const NodeTime reported = was_playing || fires ? time : base;
    move_fades(time, fires);
    state_.position = state_.is_active ? reported.position : 0;
    save();
    return reported;
  }

 private:
  void save() { save(state_); }

  void save(const SelectorState& state) {
    if (stepper_.can_write()) {
      stepper_.selector(at_.node) = state;
    }
  }

  /// Returns whether the shot starts.
  bool take_request(bool is_playing) {
    GraphInputs& inputs = stepper_.inputs();
    const Fixed request =
        stepper_.can_write() ? inputs.take(at_.node.parameter) : inputs.read(at_.node.parameter);
    const bool is_reset = stepper_.is_reset(visit_);
    bool fires = request == fire_request || (is_reset && is_playing);
    if (request == abort_request || (is_reset && !fires && state_.is_fading_out)) {
      state_.is_active = state_.is_fading_out = state_.will_repeat = false;
      state_.fade_out = 0;
      return false;
    }
    if (request == fade_out_request && !state_.is_fading_out) {
      state_.will_repeat = false;
      if (state_.is_active) {
        begin_fade_out(shot_.fade_out);
      }
    } else if (!fires && !state_.is_active && state_.will_repeat && !visit_.seeks) {
      state_.timer -= abs(visit_.delta);
      fires = clock_.is_below(state_.timer, 0);
      state_.will_repeat = !fires;
    }
    if (fires) {
      state_.fade_in = is_playing ? state_.fade_in : shot_.fade_in;
      state_.fade_out = 0;
      state_.is_active = true;
      state_.is_fading_out = false;
    }
    return fires;
  }

  void begin_fade_out(Fixed length) {
    state_.is_fading_out = true;
    state_.fade_out = length;
    state_.fade_in = 0;
  }

  [[nodiscard]] bool is_fading_in() const { return clock_.is_above(state_.fade_in, 0); }

  [[nodiscard]] Fixed blend_of_shot() const {
    if (state_.is_fading_out) {
      return clock_.is_above(shot_.fade_out, 0)
                 ? 1 - along_curve(shot_.fade_out_curve, 1 - state_.fade_out / shot_.fade_out)
                 : 0;
    }
    return is_fading_in() ? along_curve(shot_.fade_in_curve, 1 - state_.fade_in / shot_.fade_in)
                          : 1;
  }

  NodeTime visit_base(Fixed blend) {
    if (shot_.adds) {
      return stepper_.visit_input(at_.node, 0, visit_, {.always_runs = shot_.keeps_base_running});
    }
    Visit of_base = visit_;
    of_base.seeks &= shot_.keeps_base_running || is_fading_in() || state_.is_fading_out;
    return stepper_.visit_input(at_.node, 0, of_base,
                                {1 - blend, Masking::covered, shot_.keeps_base_running});
  }

  void move_fades(const NodeTime& time, bool fires) {
    const Fixed elapsed = abs(visit_.delta);
    const Fixed left = clock_.remaining(time, shot_.breaks_loop);
    if (!is_fading_in() && !fires && !state_.is_fading_out) {
      // The shot may be under a time scale.
      const Fixed own = abs(time.delta);
      const bool is_scaled = !clock_.is_equal(elapsed, 0) && !clock_.is_equal(own, 0) &&
                             !clock_.is_equal(elapsed, own);
      if (const Fixed scaled = is_scaled ? left * elapsed / own : left;
          !clock_.is_above(scaled, shot_.fade_out)) {
        begin_fade_out(scaled + elapsed);
      }
    }
    if (visit_.seeks) {
      return;
    }
    if (!clock_.is_above(left, 0) ||
        (state_.is_fading_out && !clock_.is_above(state_.fade_out, 0))) {
      state_.is_active = state_.is_fading_out = false;
      if (shot_.repeat_after) {
        state_.will_repeat = true;
        state_.timer =
            *shot_.repeat_after + stepper_.draw_random(at_.node, state_, shot_.repeat_jitter);
      }
    }
    state_.fade_in = fires ? state_.fade_in : std::max<Fixed>(state_.fade_in - elapsed, 0);
    state_.fade_out = std::max<Fixed>(state_.fade_out - elapsed, 0);
  }

  const NodeVisit& at_;
  GraphStepper& stepper_;
  const graph::GodotOneShot& shot_;
  GodotTime clock_;
  Visit visit_;
  SelectorState state_;
};

}  // namespace

NodeTime visit_kind(const NodeVisit& at, const graph::GodotOneShot& shot) {
  return GodotOneShotStepper(at, shot).run();
}

}  // namespace tactus::detail
