// A StateMachine as a node. Like one on a controller, it moves its state on and then takes at most
// one transition, whose new state starts in the same tick.

#include "playback/graph/outgoing.hpp"
#include "playback/graph/phase_group.hpp"
#include "playback/graph/route.hpp"
#include "playback/step/conditions.hpp"

namespace tactus::detail {
namespace {

struct StateChange {
  /// `none` for a stop.
  std::uint32_t to = none;
  std::uint32_t fade = 0;
};

/// A machine that has been stopped is `is_fading_out`, so that it is not taken for a new one.
class MachineStepper {
 public:
  MachineStepper(const NodeVisit& at, const StateMachine& given)
      : at_(at),
        stepper_(at.stepper),
        given_(given),
        own_(at.node.machine),
        machine_(at.stepper.library().machines[own_.machine]),
        state_(at.stepper.selector(at.node)),
        first_shown_(at.stepper.run().shown.size()) {}

  NodeTime run() {
    NodeTime time;
    if (stepper_.is_reset(at_.visit) || (!state_.is_active && !state_.is_fading_out)) {
      time = restart();
    } else {
      emit_enter_once();
      time = play_on();
      if (const std::optional<StateChange> change = choose(time)) {
        time = make(*change);
      }
    }
    apply_own_weight(at_, first_shown_);
    time.is_endless |= std::ranges::any_of(transitions(), &StoredTransition::is_automatic) ||
                       state_.route_to != none;
    time.has_played &= !time.is_endless;
    return time;
  }

 private:
  [[nodiscard]] std::span<const StoredTransition> transitions() const {
    return state_.current != none ? machine_.states[state_.current].transitions
                                  : std::span<const StoredTransition>();
  }

  [[nodiscard]] bool is_fading() const { return state_.fade != none; }
  [[nodiscard]] const GraphFade& fade_at(std::uint32_t index) const {
    return stepper_.graph().fades[index];
  }

  NodeTime visit_state(std::uint32_t state, Visit visit, Fixed weight) {
    visit.weight = weight;
    return stepper_.visit_node(state != none ? at_.node.inputs[state] : none, visit);
  }

  [[nodiscard]] Visit starting_visit() const {
    Visit start = apart_from(at_.visit).seeking(0);
    start.moves_root = false;
    return start;
  }

  void end_fade() {
    drop_outgoing(at_);
    state_.previous = state_.fade = state_.leader = none;
    state_.fade_in = 0;
  }

  /// A machine whose own state has been left goes on as it fades out, but silently.
  void emit_enter_once() {
    if (state_.current != none && !at_.visit.is_left && !std::exchange(state_.is_entered, true)) {
      stepper_.emit_state(at_.node, state_.current, EventKind::enter);
    }
  }

  void enter(std::uint32_t state) {
    stepper_.exit_states(at_.index);
    state_.current = state;
    emit_enter_once();
    state_.timer = 0;
    state_.is_active = state != none;
    state_.is_fading_out = state == none;
  }

  /// With nothing to fade from, it goes straight to the state that its parameters ask for.
  NodeTime restart() {
    end_fade();
    end_travel(state_);
    state_.timer = 0;
    if (!state_.is_active || given_.nesting != StateMachine::Nesting::keep_state) {
      enter(0);
    }
    emit_enter_once();
    for (std::size_t left = machine_.states.size(); left > 0; --left) {
      const std::optional<StateChange> change = choose({.is_endless = true});
      if (!change) {
        break;
      }
      enter(change->to);
    }
    return visit_state(state_.current, starting_visit(), 1);
  }

  NodeTime play_on() {
    const Fixed elapsed = abs(at_.visit.delta);
    Tick longest_wait = 0;
    for (const StoredTransition& transition : transitions()) {
      longest_wait = std::max(longest_wait, transition.after);
    }
    // It stops counting when nothing waits on it, so that the graph can come to rest.
    state_.timer = std::min<Fixed>(state_.timer + elapsed, longest_wait);
    return is_fading() ? cross_fade(elapsed)
                       : visit_state(state_.current, apart_from(at_.visit), 1);
  }

  NodeTime cross_fade(Fixed elapsed) {
    const GraphFade& fade = fade_at(state_.fade);
    const Fixed left_before = fade.length - state_.fade_in;
    state_.fade_in = std::min(state_.fade_in + elapsed, fade.length);
    const Fixed left = fade.length - state_.fade_in;
    const Fixed progress =
        left == 0 ? 1
                  : std::clamp<Fixed>(along_curve(fade.curve, state_.fade_in / fade.length), 0, 1);
    show_outgoing(at_, 1 - progress, fade.is_inertial ? left / left_before : 1);

    Visit inner = apart_from(at_.visit);
    PhaseGroup group(stepper_, state_.leader);
    if (fade.entry == Transition::Entry::keep_phase && state_.previous != none) {
      inner.group = &group;
    }
    Visit outgoing = inner;
    outgoing.seeks = false;
    outgoing.is_left = true;
    outgoing.regions = fade.plays_out ? outgoing.regions : 0;
    visit_state(state_.previous, outgoing, 1 - progress);
    NodeTime time = visit_state(state_.current, inner, progress);
    time = group.move_all(inner).value_or(time);
    if (left == 0) {
      end_fade();
    }
    return time;
  }

  /// The state that a request leads to, or `none`.
  std::uint32_t take_request(std::uint32_t parameter) {
    const std::uint32_t choice =
        choice_in(stepper_.inputs().take(parameter), own_.destinations.size());
    return choice != none ? own_.destinations[choice].front() : none;
  }

  std::optional<StateChange> choose(const NodeTime& time) {
    const bool stops = stepper_.inputs().take(own_.requests.stop) != 0;
    const bool skips_wait = stepper_.inputs().take(own_.requests.next) != 0;
    const std::uint32_t start = take_request(own_.requests.start);
    const std::uint32_t goal = take_request(own_.requests.travel);
    if (stops || start != none || goal != none) {
      end_travel(state_);
    }
    if (stops || start != none) {
      return StateChange{stops ? none : start, own_.usual_fade};
    }
    if (goal != none && goal != state_.current && !begin_travel(machine_, goal, state_)) {
      return StateChange{goal, own_.usual_fade};
    }
    return choose_transition(time, skips_wait);
  }

  std::optional<StateChange> choose_transition(const NodeTime& time, bool skips_wait) {
    GraphInputs& inputs = stepper_.inputs();
    const std::uint32_t hop =
        state_.route_to != none ? Route(machine_, state_).next_after(state_.hops) : none;
    for (const StoredTransition& transition : transitions()) {
      const bool is_hop = transition.to == hop;
      const bool is_wanted =
          is_hop ? skips_wait || state_.hops == 0 || !is_fading()
                 : transition.is_automatic && (hop == none || transition.interrupts_travel) &&
                       conditions_hold(transition, [&](auto one) { return inputs.test(one); });
      if (!is_wanted || !(skips_wait || has_waited_for(transition, time))) {
        continue;
      }
      if (is_hop) {
        note_hop(machine_, state_);
      } else {
        end_travel(state_);
        use_triggers(transition, stepper_.library(), [&](auto trigger) { inputs.take(trigger); });
      }
      return StateChange{transition.to, transition.fade};
    }
    return std::nullopt;
  }

  bool has_waited_for(const StoredTransition& transition, const NodeTime& time) {
    if (state_.timer < transition.after || (transition.when_played && !time.has_played)) {
      return false;
    }
    if (transition.at_end && time.loops) {
      stepper_.note_change();
    }
    return !transition.at_end ||
           (!is_fading() && is_ending_within(time, fade_at(transition.fade).length, at_.visit));
  }

  /// Of the clips that it has shown in this visit, the one whose keys are heard.
  [[nodiscard]] std::uint32_t leading_clip() const {
    std::uint32_t leader = none;
    std::pair best(false, Fixed());
    for (const ShownNode& shown : std::span(stepper_.run().shown).subspan(first_shown_)) {
      const GraphNode& node = stepper_.graph().nodes[shown.node];
      if (node.is_clip && node.clip.masks.size() == at_.node.clip.masks.size()) {
        const std::pair rank(stepper_.clip(node).is_heard, shown.weight);
        leader = rank > best ? shown.node : leader;
        best = std::max(best, rank);
      }
    }
    return leader;
  }

  NodeTime make(const StateChange& change) {
    const GraphFade& fade = fade_at(change.fade);
    const std::uint32_t leader = leading_clip();
    const bool detaches = is_fading() || fade.is_inertial || change.to == state_.current;
    end_fade();
    if (fade.length == 0) {
      hide_shown(at_, first_shown_);
    } else if (detaches) {
      detach_shown(at_, first_shown_);
    } else {
      state_.previous = state_.current;
    }
    state_.fade = fade.length != 0 ? change.fade : none;
    enter(change.to);

    Visit entry = starting_visit();
    entry.delta = 0;
    entry.seeks = fade.entry != Transition::Entry::resume;
    std::uint32_t lead = leader;
    PhaseGroup group(stepper_, lead);
    if (fade.entry == Transition::Entry::keep_phase && leader != none) {
      entry.group = &group;
      state_.leader = state_.previous != none ? leader : none;
    }
    const NodeTime time = visit_state(change.to, entry, fade.length == 0 ? 1 : 0);
    entry.seeks = false;
    return group.move_all(entry).value_or(time);
  }

  const NodeVisit& at_;
  GraphStepper& stepper_;
  const StateMachine& given_;
  const MachineNode& own_;
  const LibraryMachine& machine_;
  SelectorState& state_;
  std::size_t first_shown_;
};

}  // namespace

NodeTime visit_kind(const NodeVisit& at, const StateMachine& machine) {
  return at.stepper.is_peeking() ? NodeTime() : MachineStepper(at, machine).run();
}

}  // namespace tactus::detail
