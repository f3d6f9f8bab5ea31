#include "playback/graph/route.hpp"

namespace tactus::detail {
namespace {

struct ReachedState {
  std::uint32_t state = 0;

  /// The state before it on the cheapest way so far, and on the first.
  std::uint32_t previous = none;
  std::uint32_t first_previous = none;
  Fixed cost;
  bool is_open = true;
};

using ReachedStates = SmallVector<ReachedState, 64>;

ReachedState* find_reached(const ReachedStates& reached, std::uint32_t state) {
  ReachedState* found = std::ranges::find(reached, state, &ReachedState::state);
  return found != reached.end() ? found : nullptr;
}

/// Returns whether it has touched the goal.
bool expand(const LibraryMachine& machine, const ReachedState from, std::uint32_t goal,
            ReachedStates& reached) {
  for (const StoredTransition& transition : machine.states[from.state].transitions) {
    if (!transition.cost || transition.to == from.first_previous) {
      continue;
    }
    const Fixed cost = from.cost + *transition.cost;
    if (ReachedState* known = find_reached(reached, transition.to); known == nullptr) {
      reached.add(ReachedState{transition.to, from.state, from.state, cost});
    } else if (cost < known->cost) {
      known->cost = cost;
      known->previous = from.state;
    }
    if (transition.to == goal) {
      return true;
    }
  }
  return false;
}

}  // namespace

Route::Route(const LibraryMachine& machine, std::uint32_t from, std::uint32_t to) {
  if (from == none || to == none || from == to) {
    return;
  }
  const auto estimated_cost_of = [&](const ReachedState& one) {
    const Vec2 way = machine.states[to].position - machine.states[one.state].position;
    return one.is_open ? one.cost + length(way) : Fixed::max();
  };
  ReachedStates reached;
  reached.add(ReachedState{from});
  for (bool has_arrived = false; !has_arrived;) {
    ReachedState& best = *std::ranges::min_element(reached, {}, estimated_cost_of);
    if (!std::exchange(best.is_open, false)) {
      return;
    }
    has_arrived = expand(machine, best, to, reached);
  }
  for (std::uint32_t state = to; state != from; state = find_reached(reached, state)->previous) {
    backwards_.add(state);
  }
}

bool begin_travel(const LibraryMachine& machine, std::uint32_t to, SelectorState& state) {
  if (Route(machine, state.current, to).size() == 0) {
    return false;
  }
  state.route_from = state.current;
  state.route_to = to;
  state.hops = 0;
  return true;
}

void note_hop(const LibraryMachine& machine, SelectorState& state) {
  if (state.route_to != none && ++state.hops >= Route(machine, state).size()) {
    end_travel(state);
  }
}

}  // namespace tactus::detail
