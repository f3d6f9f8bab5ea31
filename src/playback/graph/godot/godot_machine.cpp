// AnimationNodeStateMachine. It poses first and takes transitions afterwards, so a new state shows
// in the next tick. The state's `fade_in` is how long it has been fading. Its `timer` and
// `fade_out` are what was left of the state that it last left, and that one's delta. A group
// `is_fading_out` once its parent has left it.

#include "playback/graph/godot/godot_playback.hpp"
#include "playback/graph/route.hpp"
#include "playback/step/conditions.hpp"

namespace tactus::detail {
namespace {

using graph::GodotMachine;

struct Edge {
  const GodotMachine::Edge* given = nullptr;
  const StoredTransition* stored = nullptr;
};

class GodotMachineStepper {
 public:
  GodotMachineStepper(const NodeVisit& at, const GodotMachine& given, SelectorState& state)
      : at_(at),
        stepper_(at.stepper),
        given_(given),
        machine_(at.stepper.library().machines[at.node.machine.machine]),
        state_(state),
        playback_(at.stepper, at.node, state),
        clock_(at.stepper),
        visit_(without_group(at.visit)) {}

  NodeTime run() {
    const NodeTime time = take_requests() ? play() : NodeTime();
    state_.requested = none;
    state_.skips_wait = false;
    return time;
  }

 private:
  /// A request, with whether it restarts its state: a negative one does not.
  struct Request {
    GodotPlayback::Destination destination;
    bool restarts = false;
  };

  Request take_request(std::uint32_t parameter) {
    const std::vector<std::vector<std::uint32_t>>& all = at_.node.machine.destinations;
    const Fixed value = take(parameter);
    const std::uint32_t choice = choice_in(value, all.size());
    return choice != none ? Request{all[choice], value > 0} : Request();
  }

  Fixed take(std::uint32_t parameter) {
    return parameter != none && !stepper_.is_peeking() ? stepper_.inputs().take(parameter) : 0;
  }

  /// Returns whether it has restarted.
  bool reset() {
    const bool has_ended = state_.current == end_state && state_.previous == none;
    state_.restarts = true;
    if (given_.type == GodotMachine::Type::nested && state_.is_active && !has_ended) {
      state_.teleports = true;
      return false;
    }
    if (!playback_.is_group()) {
      end_travel(state_);
      playback_.reset_groups();
    }
    playback_.start();
    return true;
  }

  /// Returns whether it plays in this tick.
  bool take_requests() {
    const MachineRequests& requests = at_.node.machine.requests;
    const Fixed travel_value =
        requests.travel != none ? stepper_.inputs().read(requests.travel) : 0;
    const Request start = take_request(requests.start);
    const Request travel = take_request(requests.travel);
    bool stops = take(requests.stop) != 0;
    state_.skips_wait |= take(requests.next) != 0;
    if (!start.destination.empty()) {
      end_travel(state_);
      state_.requested = start.destination.front();
      state_.restarts = start.restarts;
    }
    if (stepper_.is_reset(visit_) && reset()) {
      playback_.start_groups(start.destination);
      stops = false;
    }
    if (stops) {
      end_travel(state_);
      state_.is_active = false;
      return false;
    }
    const bool starts = state_.requested != none;
    const bool travels = !travel.destination.empty();
    if (starts && travels && !state_.is_active) {
      stepper_.inputs().write(requests.travel, travel_value);
      stepper_.note_change();
      return false;
    }
    if ((starts || travels) && !playback_.is_group()) {
      playback_.reset_groups();
    }
    if (starts) {
      end_travel(state_);
      playback_.start_groups(start.destination);
      playback_.start();
    }
    if (travels) {
      playback_.travel(travel.destination, travel.restarts);
    }
    return true;
  }

  NodeTime visit_state(std::uint32_t state, const Visit& visit, Fixed weight) {
    return stepper_.visit_input(at_.node, state, visit, {.weight = weight, .always_runs = true});
  }

  [[nodiscard]] Visit silent_seek(Fixed time) const {
    Visit seek = visit_.seeking(time);
    seek.moves_root = false;
    return seek;
  }

  void remember_previous(const NodeTime& time) {
    previous_time_ = time;
    state_.timer = clock_.remaining(time);
    state_.fade_out = time.delta;
  }

  void end_fade(std::uint32_t finished) {
    playback_.emit_state(finished, EventKind::exit);
    state_.previous = none;
    remember_previous({});
  }

  NodeTime play() {
    previous_time_ = {.length = state_.timer, .delta = state_.fade_out};
    if (std::exchange(state_.teleports, false)) {
      end_fade(none);
      state_.fade_in = 0;
      time_ = stepper_.peek_input(at_.node, state_.current, silent_seek(0));
      take_transitions();
    }
    pose();
    const bool is_ending = take_transitions() || state_.current == end_state;
    const bool is_stuck =
        given_.type == GodotMachine::Type::nested && given_.states[state_.current].edges.empty();
    if (!is_ending && !is_stuck) {
      time_.is_endless = true;
      return time_;
    }
    const bool outlasts =
        clock_.is_above(clock_.remaining(time_), clock_.remaining(previous_time_));
    return state_.previous == none || outlasts ? time_ : previous_time_;
  }

  /// The weights of the present state and of the one before.
  std::pair<Fixed, Fixed> move_fade() {
    Fixed progress = 1;
    if (state_.fade != none) {
      const GraphFade& fade = stepper_.graph().fades[state_.fade];
      if (state_.previous != none && fade.length != 0) {
        state_.fade_in += visit_.seeks ? 0 : abs(visit_.delta);
        progress = std::min<Fixed>(state_.fade_in / fade.length, 1);
      }
      progress = along_curve(fade.curve, progress);
    }
    // Unless they stand for the rest pose, Start and End take no part in a fade.
    const bool skips_ends = !given_.resets_ends || playback_.is_group();
    if (skips_ends && state_.previous == start_state) {
      return {1, 0};
    }
    if (skips_ends && state_.current == end_state) {
      return {0, 1};
    }
    return {above_zero(progress), above_zero(1 - progress)};
  }

  void pose() {
    const auto [weight, previous_weight] = move_fade();
    const bool restarts = std::exchange(state_.restarts, false);
    time_ = visit_state(state_.current, restarts ? visit_.seeking(0) : visit_, weight);
    if (state_.previous == none) {
      return;
    }
    const bool restarts_previous = std::exchange(state_.restarts_previous, false);
    previous_time_ = visit_state(state_.previous, restarts_previous ? visit_.seeking(0) : visit_,
                                 previous_weight);
    if (state_.fade == none ||
        !clock_.is_below(state_.fade_in, stepper_.graph().fades[state_.fade].length)) {
      end_fade(state_.previous);
    }
  }

  /// The next edge of its travel, or else the last automatic one with the lowest priority.
  [[nodiscard]] Edge find_next() const {
    const std::vector<GodotMachine::Edge>& edges = given_.states[state_.current].edges;
    const bool travels = state_.route_to != none;
    const std::uint32_t hop = travels ? Route(machine_, state_).next_after(state_.hops) : none;
    const auto test = [&](std::uint32_t parameter) { return stepper_.inputs().test(parameter); };
    Edge best;
    for (std::size_t index = 0; index < edges.size(); ++index) {
      const Edge edge{&edges[index], &machine_.states[state_.current].transitions[index]};
      if (edge.given->use == (state_.is_fading_out ? GodotMachine::Use::while_entered
                                                   : GodotMachine::Use::after_leaving)) {
        continue;
      }
      const bool is_better =
          travels ? edge.given->advance != GodotMachine::Advance::disabled && edge.stored->to == hop
                  : edge.given->advance == GodotMachine::Advance::automatic &&
                        conditions_hold(*edge.stored, test) &&
                        (best.given == nullptr || edge.given->priority <= best.given->priority);
      best = is_better ? edge : best;
    }
    return best;
  }

  bool can_take(const GodotMachine::Edge& edge) {
    if (std::exchange(state_.skips_wait, false)) {
      std::optional<GodotPlayback> group = playback_.group_in(state_.current);
      if (!group) {
        return true;
      }
      // It is for the deepest machine.
      group->skip_wait();
      end_fade(state_.previous);
      state_.fade_in = 0;
    }
    const bool waits =
        edge.mode == GodotMachine::SwitchMode::at_end && state_.current != start_state;
    return state_.previous == none &&
           (!waits || !clock_.is_above(clock_.remaining(time_, edge.breaks_loop), edge.blend));
  }

  /// Those with no fade chain, until a state would repeat. Returns whether the next leads to End.
  bool take_transitions() {
    state_.restarts_previous = false;
    SmallVector<std::uint32_t, 32> passed;
    passed.add(state_.current);
    for (Edge edge = find_next(); edge.given != nullptr; edge = find_next()) {
      const std::uint32_t to = edge.stored->to;
      if (!can_take(*edge.given) || std::ranges::count(passed, to) != 0) {
        return to == end_state;
      }
      passed.add(to);
      take(edge);
      if (to == end_state || edge.given->blend != 0) {
        return to == end_state;
      }
    }
    return false;
  }

  void take(const Edge& edge) {
    if (edge.given->blend != 0) {
      state_.previous = state_.current;
    } else {
      if (state_.restarts) {
        visit_state(state_.current, silent_seek(0), 0);
      }
      end_fade(state_.current);
    }
    state_.fade = edge.stored->fade;
    state_.fade_in = 0;
    note_hop(machine_, state_);
    playback_.set_current(edge.stored->to);
    if (state_.current == end_state) {
      return;
    }
    state_.restarts_previous = std::exchange(state_.restarts, edge.given->restarts);
    remember_previous(time_);
    if (edge.given->mode == GodotMachine::SwitchMode::sync) {
      visit_state(state_.current, silent_seek(time_.position), 0);
    }
    Visit next = silent_seek(0);
    next.seeks = edge.given->restarts;
    time_ = stepper_.peek_input(at_.node, state_.current, next);
  }

  const NodeVisit& at_;
  GraphStepper& stepper_;
  const GodotMachine& given_;
  const LibraryMachine& machine_;
  SelectorState& state_;
  GodotPlayback playback_;
  GodotTime clock_;
  Visit visit_;

  // Of the present state and of the one before.
  NodeTime time_;
  NodeTime previous_time_;
};

}  // namespace

NodeTime visit_kind(const NodeVisit& at, const GodotMachine& machine) {
  // The engine peeks with a machine that has never played.
  SelectorState fresh{.current = start_state};
  SelectorState& state = at.stepper.is_peeking() ? fresh : at.stepper.selector(at.node);
  return GodotMachineStepper(at, machine, state).run();
}

}  // namespace tactus::detail
