#pragma once

#include <algorithm>

#include "playback/graph/graph_runs.hpp"
#include "playback/state/state.hpp"

// Moving controllers between a client's states.
namespace tactus::detail {

/// Null if it has none of that name.
template <typename State>
auto* find_in(State& state, std::uint32_t name) {
  auto* found = std::ranges::find(state.controllers, name, &Controller::name);
  return found != state.controllers.end() ? found : nullptr;
}

inline void remove_from(EntityState& state, std::uint32_t name) {
  if (Controller* found = find_in(state, name)) {
    state.controllers.erase(found);
  }
}

/// In place of the controller of that name, or else after the others of its order.
inline void put_into(EntityState& state, const Controller& controller) {
  ControllerList& controllers = state.controllers;
  if (Controller* found = find_in(state, controller.name)) {
    *found = controller;
    return;
  }
  controllers.emplace_back() = controller;
  const auto is_above = [&](const Controller& other) {
    return other.settings.order > controller.settings.order;
  };
  Controller* last = controllers.end() - 1;
  std::rotate(std::find_if(controllers.begin(), last, is_above), last, controllers.end());
}

inline void copy_inputs(const EntityState& from, EntityState& to) {
  const auto is_same = [](const ParameterValue& a, const ParameterValue& b) {
    return a.parameter == b.parameter && a.value == b.value;
  };
  if (!std::ranges::equal(from.parameters, to.parameters, is_same)) {
    wake_graphs(to);
  }
  to.parameters = from.parameters;
  to.variables = from.variables;
  to.fades = from.fades;
}

}  // namespace tactus::detail
