// AnimationNodeStateMachine, with its conditions and advance expressions.

#include <algorithm>

#include "tree/advance_expressions.hpp"
#include "tree/node_reader.hpp"

namespace tactus::godot {
namespace {

using graph::GodotMachine;

struct EngineTransition {
  std::string from;
  std::string to;
  gd::Resource settings;
};

std::vector<EngineTransition> transitions_of(const gd::Resource& machine) {
  std::vector<EngineTransition> transitions;
  const auto count = machine.call("get_transition_count").as<std::int64_t>();
  transitions.reserve(static_cast<std::size_t>(count));
  for (std::int64_t index = 0; index < count; ++index) {
    transitions.push_back({machine.call("get_transition_from", index).text(),
                           machine.call("get_transition_to", index).text(),
                           machine.call("get_transition", index).as<gd::Resource>()});
  }
  return transitions;
}

GodotMachine::State state_of(const gd::Resource& machine, const std::string& name) {
  return {name, "", to_tree_vector(machine.get("states/" + name + "/position").as<gd::Vector2>())};
}

}  // namespace

Graph::Kind NodeReader::read_machine(const TreeNode& node, const GroupLinks& links) {
  GodotMachine machine{
      {state_of(node.resource, "Start"), state_of(node.resource, "End")},
      static_cast<GodotMachine::Type>(node.field<std::int64_t>("state_machine_type")),
      node.field<bool>("allow_transition_to_self"),
      node.field<bool>("reset_ends")};
  const std::vector<EngineTransition> transitions = transitions_of(node.resource);
  const auto first_link = [&](const std::string& state, std::string EngineTransition::*end) {
    const auto found = std::ranges::find(transitions, state, end);
    return Link{found != transitions.end() ? found->settings : gd::Resource(), node.path};
  };
  for (const std::string& name : child_names(node.resource, "states")) {
    if (name == "Start" || name == "End") {
      continue;
    }
    TreeNode state = node.child(name, node.resource.get("states/" + name + "/node"));
    state.is_optional = true;
    add_node(state,
             {first_link(name, &EngineTransition::to), first_link(name, &EngineTransition::from)});
    machine.states.emplace_back(state_of(node.resource, name)).node = state.path;
  }

  const bool is_group = machine.type == GodotMachine::Type::grouped;
  for (const auto& [from, to, settings] : transitions) {
    const auto state = std::ranges::find(machine.states, from, &GodotMachine::State::name);
    if (state == machine.states.end()) {
      continue;
    }
    state->edges.push_back(read_edge({settings, node.path}, to));
    const Link& outer = from == "Start" ? links.in : links.out;
    if (is_group && (from == "Start" || to == "End") && outer.settings) {
      state->edges.back().use = GodotMachine::Use::after_leaving;
      state->edges.emplace_back(read_edge(outer, to)).use = GodotMachine::Use::while_entered;
    }
  }
  // The way into a group waits for nothing.
  for (GodotMachine::Edge& edge : machine.states.front().edges) {
    if (is_group && edge.advance != GodotMachine::Advance::disabled) {
      edge.advance = GodotMachine::Advance::automatic;
      edge.conditions.clear();
    }
  }
  return machine;
}

GodotMachine::Edge NodeReader::read_edge(const Link& link, const std::string& to) {
  const gd::Resource& given = link.settings;
  GodotMachine::Edge edge{
      .to = to,
      .advance = static_cast<GodotMachine::Advance>(given.get("advance_mode").as<std::int64_t>()),
      .mode = static_cast<GodotMachine::SwitchMode>(given.get("switch_mode").as<std::int64_t>()),
      .priority = static_cast<std::int32_t>(given.get("priority").as<std::int64_t>()),
      .blend = ticks_in(given, "xfade_time"),
      .curve = curve_in(given, "xfade_curve"),
      .restarts = given.get("reset").as<bool>(),
      .breaks_loop = given.get("break_loop_at_end").as<bool>()};
  if (const std::string condition = given.get("advance_condition").text(); !condition.empty()) {
    const std::string name = link.machine + "/conditions/" + condition;
    edge.conditions.push_back({add_flag(name, tree_.get(name).as<bool>())});
  }
  const std::string expression = given.get("advance_expression").text();
  if (edge.advance == GodotMachine::Advance::automatic &&
      expression.find_first_not_of(" \t\r\n") != std::string::npos) {
    if (!parse_expression(expression)) {
      source_.problems.emplace(tree_graph,
                               words(quote(link.machine), ": the expression ", quote(expression),
                                     " is not valid; it will never be true"));
    }
    edge.conditions.push_back({add_flag(words(expression_prefix, expression), false)});
  }
  return edge;
}

}  // namespace tactus::godot
