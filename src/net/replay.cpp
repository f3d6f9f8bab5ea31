#include "net/replay.hpp"

#include "tactus/math/limits.hpp"

namespace tactus::detail {

Replay::Replay(const Library& library, const NetPolicy& policy) : library_(library) {
  for (const LibraryParameter& parameter : library.data().parameters) {
    is_sent_.push_back(policy.parameters.contains(parameter.name));
  }
  const auto is_secret = [&](const StoredCondition& test) { return !is_sent(test.parameter); };
  for (const LibraryMachine& machine : library.data().machines) {
    bool reads_secrets = false;
    for (const MachineState& state : machine.states) {
      for (const StoredTransition& transition : state.transitions) {
        reads_secrets |= std::ranges::any_of(transition.conditions, is_secret);
      }
    }
    is_told_.push_back(reads_secrets);
  }
}

template <typename Work>
void Replay::with_step(Timeline& timeline, std::span<const Deed> deeds, const Listener& listener,
                       Work work) const {
  const std::size_t earlier = listener.firings.size();
  const MachineOrders orders{is_told_, deeds};
  Step step{{library(), timeline.state.library, {}, timeline.tick, listener.firings},
            timeline.state};
  step.machine_orders = &orders;
  work(step);
  if (timeline.tick < listener.from) {
    listener.firings.resize(earlier);
  }
}

bool Replay::advance(Timeline& timeline, Tick to, const Listener& listener) const {
  const MachineOrders orders{is_told_, {}};
  for (std::size_t work = 0; timeline.tick < to;) {
    const Due due = detail::next_due(library(), timeline.state, timeline.tick, &orders);
    const Tick next = std::min(due.change, std::max(due.event, listener.from));
    if (next > to) {
      timeline.tick = to;
      break;
    }
    if (work >= limits::catch_up_work) {
      return false;
    }
    timeline.tick = next;
    with_step(timeline, {}, listener, [&](Step& step) {
      const std::size_t earlier = step.firings.size();
      run_tick(step);
      work += step.work() + step.firings.size() - earlier;
    });
  }
  return timeline.tick == to;
}

bool Replay::perform(Timeline& timeline, std::span<const Deed> deeds,
                     const Listener& listener) const {
  bool fits = true;
  while (fits && !deeds.empty()) {
    const Tick tick = deeds.front().tick;
    const auto end =
        std::ranges::find_if(deeds, [&](const Deed& deed) { return deed.tick != tick; });
    const std::span<const Deed> of_tick(deeds.begin(), end);
    deeds = deeds.subspan(of_tick.size());

    // Transitions are taken within the tick, and the rest come after it.
    if (tick > timeline.tick && advance(timeline, tick - 1, listener)) {
      timeline.tick = tick;
      with_step(timeline, of_tick, listener, run_tick);
    }
    fits = timeline.tick == tick;
    for (const Deed& deed : of_tick) {
      const auto* action = std::get_if<Action>(&deed.what);
      if (fits && action != nullptr) {
        with_step(timeline, {}, listener, [&](Step& step) {
          fits = apply_order(step, {tick, deed.controller, *action}).has_value();
        });
      } else if (fits && std::holds_alternative<StartKeys>(deed.what)) {
        with_step(timeline, {}, listener, fire_start_keys);
      }
    }
  }
  return fits;
}

Tick Replay::next_due(const Timeline& timeline) const {
  const MachineOrders orders{is_told_, {}};
  const Due due = detail::next_due(library(), timeline.state, timeline.tick, &orders);
  return std::min(due.change, due.event);
}

}  // namespace tactus::detail
