#include "net/shadow_simulator.hpp"

#include "playback/library/parameters.hpp"
#include "playback/nodes/node_driver.hpp"
#include "playback/placement/placement_inputs.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {

ShadowSimulator::ShadowSimulator(const Library& library, const NetPolicy& policy)
    : library_(library), is_predicted_variable_(library.data().variables.size()) {
  for (std::uint32_t index = 0; index < library.data().parameters.size(); ++index) {
    // A vector is listed whole, even by the name of one component.
    const ParameterSpan span = declared_span_of(library.data(), index);
    const auto is_in = [&](const auto& names) {
      const std::span all(library.data().parameters.begin(), library.data().parameters.end());
      return names.contains(declared_name_of(library.data(), index)) ||
             std::ranges::any_of(all.subspan(span.first, span.size), [&](const Named& component) {
               return names.contains(component.name);
             });
    };
    const LibraryParameter& parameter = library.data().parameters[index];
    const bool is_modifiers = parameter.modifier != none;
    const bool is_predicted =
        is_in(policy.predicted_inputs) ||
        (is_modifiers &&
         policy.predicted_inputs.contains(library.data().modifiers[parameter.modifier].name));
    const std::size_t first_sent_placement =
        library.data().first_placement_input +
        (policy.sends_placements ? 0 : PlacementInputs::parent_handle);
    is_predicted_parameter_.push_back(is_predicted);
    is_sent_.push_back(is_predicted || is_in(policy.parameters) || parameter.steers_graph ||
                       is_modifiers || index >= first_sent_placement);
  }
  for (const std::string& name : policy.predicted_inputs) {
    if (const auto slot = find_variable(library.data(), name).value_or(std::nullopt)) {
      is_predicted_variable_[*slot] = true;
    }
  }
  for (const auto& [name, authority] : policy.controllers) {
    has_client_controllers_ |= authority == Authority::client;
  }
  const auto is_unsent = [&](const StoredCondition& test) { return !is_sent(test.parameter); };
  for (const LibraryMachine& machine : library.data().machines) {
    bool reads_unsent = false;
    for (const MachineState& state : machine.states) {
      for (const StoredTransition& transition : state.transitions) {
        reads_unsent |= std::ranges::any_of(transition.conditions, is_unsent);
      }
    }
    is_forced_.push_back(reads_unsent);
  }
}

template <typename Work>
void ShadowSimulator::with_step(Timeline& timeline, std::span<const ChangeRecord> changes,
                                const Listener& listener, Work work) const {
  const std::size_t earlier = listener.events.size();
  const ForcedTransitions forced{is_forced_, changes};
  Step step{{library(), timeline.state.library, {}, timeline.tick, listener.events},
            timeline.state};
  step.forced_transitions = &forced;
  work(step);
  if (timeline.tick < listener.from) {
    listener.events.resize(earlier);
  }
}

bool ShadowSimulator::advance(Timeline& timeline, Tick to, const Listener& listener) const {
  if (timeline.is_frozen && timeline.tick < to) {
    shift_state(library(), timeline.state, to - std::exchange(timeline.tick, to));
  }
  const ForcedTransitions forced{is_forced_, {}};
  for (std::size_t work = 0; timeline.tick < to;) {
    const Due due = detail::next_due(library(), timeline.state, timeline.tick, &forced);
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
      const std::size_t earlier = step.events.size();
      run_tick(step);
      work += step.work() + step.events.size() - earlier;
    });
  }
  return timeline.tick == to;
}

bool ShadowSimulator::apply_changes(Timeline& timeline, std::span<const ChangeRecord> changes,
                                    const Listener& listener) const {
  bool fits = true;
  while (fits && !changes.empty()) {
    const Tick tick = changes.front().tick;
    const auto end = std::ranges::find_if(
        changes, [&](const ChangeRecord& change) { return change.tick != tick; });
    const std::span<const ChangeRecord> of_tick(changes.begin(), end);
    changes = changes.subspan(of_tick.size());

    // Transitions are taken within the tick, and the rest come after it.
    if (timeline.is_frozen) {
      advance(timeline, tick, listener);
    } else if (tick > timeline.tick && advance(timeline, tick - 1, listener)) {
      timeline.tick = tick;
      with_step(timeline, of_tick, listener, run_tick);
    }
    fits = timeline.tick == tick;
    for (const ChangeRecord& change : of_tick) {
      const auto* resolved = std::get_if<ResolvedCommand>(&change.what);
      if (fits && resolved != nullptr) {
        with_step(timeline, {}, listener, [&](Step& step) {
          fits = apply_command(step, {tick, change.controller, *resolved}).has_value();
        });
      } else if (fits && std::holds_alternative<StartKeys>(change.what)) {
        with_step(timeline, {}, listener, fire_start_keys);
      } else if (const auto* freeze = std::get_if<Freeze>(&change.what)) {
        timeline.is_frozen = freeze->is_frozen;
      }
    }
  }
  return fits;
}

Tick ShadowSimulator::next_due(const Timeline& timeline) const {
  if (timeline.is_frozen) {
    return timeline.tick + 1;
  }
  const ForcedTransitions forced{is_forced_, {}};
  const Due due = detail::next_due(library(), timeline.state, timeline.tick, &forced);
  return std::min(due.change, due.event);
}

}  // namespace tactus::detail
