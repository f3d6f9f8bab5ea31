#pragma once

#include "playback/library/library_data.hpp"

// From a StateMachine to what a library holds of it, whether a controller or a graph will run it.
namespace tactus::detail {

Result<std::vector<StoredCondition>> store_conditions(std::span<const Condition> conditions,
                                                      LibraryData& library);

Result<StoredTransition> store_transition(const Transition& given, const LibraryMachine& machine,
                                          LibraryData& library);

/// Adds a state for each of the machine's, with nothing but its name.
Result<void> name_states(const StateMachine& given, LibraryMachine& machine);

/// A state's own and those from any state, in the order that they are tried.
std::vector<const Transition*> transitions_from(const StateMachine& machine,
                                                const StateMachine::State& state);

/// Whether it uses what only a machine in a graph can do.
bool needs_graph(const StateMachine& machine);

}  // namespace tactus::detail
