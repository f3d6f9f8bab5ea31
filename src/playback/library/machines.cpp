#include "playback/library/machines.hpp"

#include <iterator>

#include "playback/library/commands.hpp"
#include "playback/library/parameters.hpp"

namespace tactus::detail {

Result<std::vector<StoredCondition>> store_conditions(std::span<const Condition> conditions,
                                                      LibraryData& library) {
  std::vector<StoredCondition> stored;
  for (const Condition& condition : conditions) {
    const Result<std::uint32_t> parameter = find_parameter(library, condition.parameter, 1);
    if (!parameter) {
      return fail(parameter.error());
    }
    library.parameters[*parameter].is_tested = true;
    stored.push_back({*parameter, condition.test, condition.value});
  }
  return stored;
}

Result<StoredTransition> store_transition(const Transition& given, const LibraryMachine& machine,
                                          LibraryData& library) {
  return check_ticks("the blend", given.blend.value_or(0))
      .and_then([&] { return check_ticks("the wait", given.after); })
      .and_then([&] { return machine.states.require(given.to); })
      .and_then([&](std::uint32_t to) {
        return store_conditions(given.conditions, library).map([&](auto conditions) {
          return StoredTransition{to, std::move(conditions), given.blend.value_or(unset),
                                  given.after, given.when_played};
        });
      })
      .map_error([&](const Error& error) {
        return fail("the transition to " + quote(given.to), error).value();
      });
}

Result<void> name_states(const StateMachine& given, LibraryMachine& machine) {
  if (given.states.empty()) {
    return fail("it has no states");
  }
  for (const StateMachine::State& state : given.states) {
    if (const Result<MachineState*> added = machine.states.add(state.name); !added) {
      return fail(added.error());
    }
  }
  return {};
}

std::vector<const Transition*> transitions_from(const StateMachine& machine,
                                                const StateMachine::State& state) {
  std::vector<const Transition*> transitions;
  for (const Transition& any : machine.from_any_state) {
    if (any.to != state.name) {
      transitions.push_back(&any);
    }
  }
  std::ranges::transform(state.transitions, std::back_inserter(transitions),
                         [](const Transition& own) { return &own; });
  std::ranges::stable_sort(transitions, {}, &Transition::priority);
  return transitions;
}

bool needs_graph(const StateMachine& machine) {
  const auto is_for_graph = [](const Transition& transition) {
    return transition.at_end || transition.only_by_travel || transition.is_inertial ||
           transition.entry != Transition::Entry::restart ||
           transition.curve.easing != Easing::linear || !transition.curve.points.empty();
  };
  return std::ranges::any_of(machine.from_any_state, is_for_graph) ||
         std::ranges::any_of(machine.states, [&](const StateMachine::State& state) {
           return !state.node.empty() || std::ranges::any_of(state.transitions, is_for_graph);
         });
}

}  // namespace tactus::detail
