// AnimationNodeTransition. The state's `fade_out` is what is left of the fade.

#include "playback/graph/godot/godot_time.hpp"

namespace tactus::detail {
namespace {

class GodotTransitionStepper {
 public:
  GodotTransitionStepper(const NodeVisit& at, const graph::GodotTransition& given)
      : at_(at),
        stepper_(at.stepper),
        given_(given),
        clock_(at.stepper),
        visit_(without_group(at.visit)),
        state_(at.stepper.selector(at.node)) {}

  NodeTime run() {
    GraphInputs& inputs = stepper_.inputs();
    const Fixed request =
        stepper_.can_write() ? inputs.take(at_.node.parameter) : inputs.read(at_.node.parameter);
    const std::uint32_t wanted = choice_in(request, given_.cases.size());
    const bool switches = wanted != none && wanted != state_.current;
    const bool repeats = wanted != none && !switches && given_.allows_self;
    if (switches) {
      state_.previous = std::exchange(state_.current, wanted);
    }
    if (repeats || stepper_.is_reset(visit_)) {
      state_.previous = none;
      state_.fade_out = 0;
    }
    if (state_.current == none) {
      // The engine goes to the first case only once, and even a peek uses that up.
      state_.current =
          given_.cases.empty() || given_.waits_for_request || state_.is_active ? none : 0;
      save();
      stepper_.selector(at_.node).is_active = true;
      return {};
    }
    save();
    if (repeats && given_.cases[state_.current].restarts) {
      return visit_case(state_.current, visit_.seeking(0), 1);
    }
    state_.fade_out = switches ? given_.blend : state_.fade_out;
    for (std::uint32_t other = 0; other < given_.cases.size() && given_.keeps_all_running;
         ++other) {
      if (other != state_.current && other != state_.previous) {
        visit_case(other, visit_, 0);
      }
    }
    const NodeTime time = state_.previous == none ? play_on() : cross_fade(switches);
    save();
    return time;
  }

 private:
  void save() {
    if (stepper_.can_write()) {
      stepper_.selector(at_.node) = state_;
    }
  }

  NodeTime visit_case(std::uint32_t index, const Visit& visit, Fixed weight) {
    return stepper_.visit_input(at_.node, index, visit, {.weight = weight, .always_runs = true});
  }

  NodeTime play_on() {
    const graph::GodotTransition::Case& present = given_.cases[state_.current];
    const NodeTime time = visit_case(state_.current, visit_, 1);
    if (present.advances && stepper_.can_write() &&
        !clock_.is_above(clock_.remaining(time, present.breaks_loop), given_.blend)) {
      stepper_.inputs().write(at_.node.parameter, (state_.current + 1) % given_.cases.size() + 1);
      stepper_.note_change();
    }
    return time;
  }

  NodeTime cross_fade(bool has_switched) {
    const bool fades = given_.blend > 0;
    const Fixed old_share = fades ? along_curve(given_.curve, state_.fade_out / given_.blend) : 0;
    const bool restarts = has_switched && given_.cases[state_.current].restarts && !visit_.seeks;
    const NodeTime time = visit_case(state_.current, restarts ? visit_.seeking(0) : visit_,
                                     above_zero(1 - old_share));
    Visit outgoing = visit_;
    outgoing.seeks &= fades || given_.keeps_all_running;
    visit_case(state_.previous, outgoing, fades ? above_zero(old_share) : 0);
    if (!visit_.seeks) {
      state_.previous = clock_.is_above(state_.fade_out, 0) ? state_.previous : none;
      state_.fade_out -= abs(visit_.delta);
    }
    return time;
  }

  const NodeVisit& at_;
  GraphStepper& stepper_;
  const graph::GodotTransition& given_;
  GodotTime clock_;
  Visit visit_;
  SelectorState state_;
};

}  // namespace

NodeTime visit_kind(const NodeVisit& at, const graph::GodotTransition& transition) {
  return GodotTransitionStepper(at, transition).run();
}

}  // namespace tactus::detail
