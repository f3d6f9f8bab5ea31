// Gives each node that has states a machine in the library, and the parameters of its requests.

#include "playback/graph/compile/graph_compiler.hpp"
#include "playback/library/commands.hpp"
#include "playback/library/machines.hpp"
#include "playback/library/parameters.hpp"

namespace tactus::detail {
namespace {

using graph::GodotMachine;

/// The pointer lasts until the next is added.
Result<LibraryMachine*> add_machine_of(const GraphBuild& build, GraphNode& node) {
  node.machine.machine = static_cast<std::uint32_t>(build.library.machines.size());
  return build.library.machines.add(build.prefix + build.given.name + '/' + node.name)
      .map([](auto* machine) {
        machine->is_in_graph = true;
        return machine;
      });
}

template <typename States>
Result<LibraryMachine*> add_machine_of(const GraphBuild& build, GraphNode& node,
                                       const States& states) {
  if (states.size() > limits::graph_states) {
    return fail("it has more than " + std::to_string(limits::graph_states) + " states");
  }
  return add_machine_of(build, node).and_then([&](auto* machine) -> Result<LibraryMachine*> {
    for (const auto& state : states) {
      if (const Result<MachineState*> added = machine->states.add(state.name); !added) {
        return fail(added.error());
      }
    }
    return machine;
  });
}

Result<std::uint32_t> add_fade(GraphFade fade, GraphData& graph) {
  if (graph.fades.size() > limits::graph_transitions) {
    return fail("the graph has more than " + std::to_string(limits::graph_transitions) +
                " transitions");
  }
  return first_fault({check_ticks("the blend", fade.length), check_curve(fade.curve),
                      check_choice("its entry", fade.entry, Transition::Entry::keep_phase)})
      .map([&] {
        graph.fades.push_back(std::move(fade));
        return static_cast<std::uint32_t>(graph.fades.size() - 1);
      });
}

void add_transition(StoredTransition transition, MachineState& from, LibraryData& library) {
  for (const StoredCondition& condition : transition.conditions) {
    mark_steering(condition.parameter, library);
  }
  from.transitions.push_back(std::move(transition));
}

Result<void> add_machine_requests(const std::vector<std::string>& choices, GraphNode& node,
                                  LibraryData& library) {
  const auto add = [&](std::uint32_t& request, const char* suffix, auto names) {
    return add_request(node.name + suffix, std::move(names), 0, library).map([&](auto parameter) {
      request = parameter;
    });
  };
  MachineRequests& requests = node.machine.requests;
  return first_fault({add(requests.travel, "", choices), add(requests.start, ":start", choices),
                      add(requests.next, ":next", std::vector<std::string>()),
                      add(requests.stop, ":stop", std::vector<std::string>())});
}

Result<void> add_own_transition(const GraphBuild& build, const StateMachine& given,
                                const Transition& transition, LibraryMachine& machine,
                                std::size_t from) {
  GraphFade fade{transition.blend.value_or(given.blend.value_or(0)), transition.curve,
                 transition.is_inertial, transition.entry, transition.at_end};

  // The old motion is slowing down, and a straight fade would start with a jolt.
  if (fade.is_inertial && fade.curve.easing == Easing::linear) {
    fade.curve.easing = Easing::sine;
  }
  return store_transition(transition, machine, build.library).and_then([&](auto stored) {
    return add_fade(std::move(fade), build.graph).map([&](std::uint32_t index) {
      stored.fade = index;
      stored.is_automatic = !transition.only_by_travel;
      stored.interrupts_travel = std::ranges::any_of(
          given.from_any_state, [&](const Transition& any) { return &any == &transition; });
      stored.at_end = transition.at_end;
      stored.cost = std::max(transition.priority, 1);
      add_transition(std::move(stored), machine.states[from], build.library);
    });
  });
}

/// Every state, and then every group, which stands for its first state.
std::vector<std::string> own_destinations(const StateMachine& given, MachineNode& node) {
  std::vector<std::string> names;
  for (std::uint32_t state = 0; state < given.states.size(); ++state) {
    names.push_back(given.states[state].name);
    node.destinations.push_back({state});
  }
  for (std::uint32_t state = 0; state < given.states.size(); ++state) {
    const std::string& name = given.states[state].name;
    for (std::size_t end = name.find('/'); end != std::string::npos;
         end = name.find('/', end + 1)) {
      if (std::ranges::count(names, name.substr(0, end)) == 0) {
        names.push_back(name.substr(0, end));
        node.destinations.push_back({state});
      }
    }
  }
  return names;
}

Result<void> add_godot_edge(const GraphBuild& build, const GodotMachine& given, std::size_t from,
                            const GodotMachine::Edge& edge, LibraryMachine& machine) {
  return first_fault({check_choice("its advance", edge.advance, GodotMachine::Advance::automatic),
                      check_choice("its mode", edge.mode, GodotMachine::SwitchMode::at_end)})
      .and_then([&] {
        return store_transition({edge.to, edge.conditions}, machine, build.library);
      })
      .and_then([&](StoredTransition stored) {
        return add_fade({edge.blend, edge.curve}, build.graph).map([&](std::uint32_t index) {
          stored.fade = index;
          if (edge.advance != GodotMachine::Advance::disabled &&
              edge.use != GodotMachine::Use::while_entered) {
            const Vec2 way = given.states[stored.to].position - given.states[from].position;
            stored.cost = length(way) * std::max(edge.priority, 0);
          }
          add_transition(std::move(stored), machine.states[from], build.library);
        });
      });
}

/// Lists a machine's states, and after each group those of the group.
void add_godot_destinations(const GraphBuild& build, const GraphNode& node,
                            const std::string& prefix, const std::vector<std::uint32_t>& above,
                            MachineNode& top, std::vector<std::string>& names) {
  const auto& given = std::get<GodotMachine>(node.kind);
  const std::uint32_t first = above.empty() ? start_state : end_state + 1;
  for (std::uint32_t state = first; state < given.states.size(); ++state) {
    std::vector<std::uint32_t> path = above;
    path.push_back(state);
    const GraphNode* group = find_godot_group(build.graph, node, state);

    // A group's name leads on to where its Start does.
    std::vector<std::uint32_t>& destination = top.destinations.emplace_back(path);
    for (const GraphNode* inner = group; inner != nullptr;) {
      const auto& edges = build.library.machines[inner->machine.machine].states[start_state];
      if (edges.transitions.empty()) {
        break;
      }
      destination.push_back(edges.transitions.front().to);
      inner = find_godot_group(build.graph, *inner, destination.back());
    }
    names.push_back(prefix + given.states[state].name);
    if (group != nullptr) {
      add_godot_destinations(build, *group, names.back() + '/', path, top, names);
    }
  }
}

}  // namespace

Result<void> settle_machine(const GraphBuild& build, GraphNode& node, const StateMachine& given) {
  const Result<LibraryMachine*> machine = add_machine_of(build, node);
  Result<void> named = machine.and_then([&](auto* added) { return name_states(given, *added); });
  if (!named) {
    return named;
  }
  for (std::size_t from = 0; from < given.states.size(); ++from) {
    const StateMachine::State& state = given.states[from];
    if (state.cue) {
      return fail("state " + quote(state.name) + " has a cue; use Graph::add(), or give it a node");
    }
    for (const Transition* transition : transitions_from(given, state)) {
      if (const auto added = add_own_transition(build, given, *transition, **machine, from);
          !added) {
        return fail("state " + quote(state.name), added.error());
      }
    }
  }
  return add_fade({given.blend.value_or(0)}, build.graph).and_then([&](std::uint32_t fade) {
    node.machine.usual_fade = fade;
    return add_machine_requests(own_destinations(given, node.machine), node, build.library);
  });
}

Result<void> settle_machine(const GraphBuild& build, GraphNode& node, const GodotMachine& given) {
  if (given.states.size() <= end_state || given.type > GodotMachine::Type::grouped) {
    return fail("it lacks Start and End, or is of no known type");
  }
  const Result<LibraryMachine*> machine = add_machine_of(build, node, given.states);
  if (!machine) {
    return fail(machine.error());
  }
  for (std::size_t from = 0; from < given.states.size(); ++from) {
    (*machine)->states[from].position = given.states[from].position;
    for (const GodotMachine::Edge& edge : given.states[from].edges) {
      if (const auto added = add_godot_edge(build, given, from, edge, **machine); !added) {
        return fail("state " + quote(given.states[from].name), added.error());
      }
    }
  }
  build.graph.first_selectors[node.slot].current = start_state;
  if (given.type == GodotMachine::Type::grouped) {
    return {};
  }
  std::vector<std::string> names;
  add_godot_destinations(build, node, "", {}, node.machine, names);
  return add_machine_requests(names, node, build.library);
}

Result<void> settle_machine(const GraphBuild& build, GraphNode& node,
                            const graph::GodotTransition& given) {
  std::vector<std::string> names(given.cases.size());
  std::ranges::transform(given.cases, names.begin(), &graph::Switch::Case::name);
  return first_fault({check_ticks("the blend", given.blend), check_curve(given.curve)})
      .and_then([&] { return add_machine_of(build, node, given.cases); })
      .and_then([&](const LibraryMachine* machine) {
        return given.initial.empty() ? none : machine->states.require(given.initial);
      })
      .and_then([&](std::uint32_t initial) {
        build.graph.first_selectors[node.slot].current = initial;
        return add_request(node.name, names, 0, build.library);
      })
      .map([&](std::uint32_t parameter) { node.parameter = parameter; });
}

}  // namespace tactus::detail
