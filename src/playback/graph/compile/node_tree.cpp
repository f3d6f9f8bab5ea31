// From a list of nodes that name each other to a tree. Switches and groups become plain machines.

#include <iterator>
#include <map>

#include "playback/graph/compile/graph_compiler.hpp"

namespace tactus::detail {
namespace {

StateMachine machine_for(const graph::Switch& given) {
  StateMachine machine{.blend = given.blend, .nesting = StateMachine::Nesting::keep_state};
  const Transition usual{
      .is_inertial = given.is_inertial, .entry = given.entry, .curve = given.curve};
  for (std::size_t index = 0; index < given.cases.size(); ++index) {
    const graph::Switch::Case& one = given.cases[index];
    machine.states.push_back({.name = one.name, .node = one.input});
    Transition& to_it = machine.from_any_state.emplace_back(usual);
    to_it.to = one.name;
    to_it.only_by_travel = true;
    if (one.advances) {
      Transition& onwards = machine.states.back().transitions.emplace_back(usual);
      onwards.to = given.cases[(index + 1) % given.cases.size()].name;
      onwards.at_end = true;
    }
  }
  return machine;
}

/// Adds a group's states to its parent's. Each gets the transitions that leave the group.
void add_group(const StateMachine::State& holder, const StateMachine& group, StateMachine& parent) {
  for (const StateMachine::State& inner : group.states) {
    StateMachine::State& state = parent.states.emplace_back(StateMachine::State{
        holder.name + '/' + inner.name, inner.cue, holder.transitions, inner.node});
    std::vector<Transition> own = group.from_any_state;
    std::erase_if(own, [&](const Transition& any) { return any.to == inner.name; });
    own.insert(own.end(), inner.transitions.begin(), inner.transitions.end());
    for (Transition& transition : own) {
      transition.to = holder.name + '/' + transition.to;
      transition.blend = transition.blend ? transition.blend : group.blend;
      state.transitions.push_back(std::move(transition));
    }
  }
}

/// A transition to a group leads to its first state. From any state, it does not apply within it.
void enter_group_at(const std::string& group, const std::string& first, StateMachine& machine) {
  const auto is_entry = [&](const Transition& transition) { return transition.to == group; };
  for (StateMachine::State& state : machine.states) {
    if (!state.name.starts_with(group + '/')) {
      std::vector<Transition> entries;
      std::ranges::copy_if(machine.from_any_state, std::back_inserter(entries), is_entry);
      state.transitions.insert(state.transitions.begin(), entries.begin(), entries.end());
    }
    for (Transition& transition : state.transitions) {
      transition.to = is_entry(transition) ? first : transition.to;
    }
  }
  std::erase_if(machine.from_any_state, is_entry);
}

/// Whether a node always goes on when an input ends. Its clips then play once, unless they say not.
bool waits_for_end(const Graph::Kind& kind, std::size_t input, bool is_waited_for) {
  if (const auto* machine = std::get_if<StateMachine>(&kind)) {
    const std::vector<Transition>& ways_out = machine->states[input].transitions;
    const auto is_at_end = [](const Transition& next) {
      return next.at_end && next.conditions.empty() && !next.only_by_travel;
    };
    return ways_out.empty() ? is_waited_for : std::ranges::any_of(ways_out, is_at_end);
  }
  return is_waited_for || (std::holds_alternative<graph::OneShot>(kind) && input == 1);
}

Result<void> check_size(const StateMachine& machine) {
  std::size_t transitions = 0;
  for (const StateMachine::State& state : machine.states) {
    transitions += state.transitions.size() + machine.from_any_state.size();
  }
  if (machine.states.size() > limits::graph_states) {
    return fail("it has more than " + std::to_string(limits::graph_states) + " states");
  }
  if (transitions > limits::graph_transitions) {
    return fail("it has more than " + std::to_string(limits::graph_transitions) +
                " transitions, counting one from any state once for each");
  }
  return {};
}

class NodeTreeBuilder {
 public:
  explicit NodeTreeBuilder(const GraphBuild& build) : build_(build) {}

  Result<void> run() {
    if (build_.given.nodes.size() > limits::graph_nodes) {
      return too_many_nodes();
    }
    for (const Graph::Node& node : build_.given.nodes) {
      if (node.name.empty() || !given_.emplace(node.name, Given{&node.kind}).second) {
        return fail(node.name.empty() ? "a node has no name"
                                      : "two nodes are named " + quote(node.name));
      }
    }
    if (build_.given.root.empty()) {
      return fail("it has no root");
    }
    return add_input(build_.given.root, false).and_then([&](auto /*root*/) {
      return check_all_used();
    });
  }

 private:
  struct Given {
    const Graph::Kind* kind = nullptr;
    bool is_used = false;
  };

  static tl::unexpected<Error> too_many_nodes() {
    return fail("it has more than " + std::to_string(limits::graph_nodes) + " nodes");
  }

  /// Godot's editor keeps nodes that are not connected. Anywhere else one is a mistake.
  [[nodiscard]] Result<void> check_all_used() const {
    for (const auto& [name, node] : given_) {
      if (!node.is_used && !build_.graph.follows_godot()) {
        return fail("node " + quote(name) + " is not below the root, which is " +
                    quote(build_.given.root));
      }
    }
    return {};
  }

  /// With the node that names it.
  [[nodiscard]] tl::unexpected<Error> input_fault(const std::string& cause) const {
    return fail(path_.empty() ? "its root" : "node " + quote(path_.back()), {cause});
  }

  /// Calls work() with a node on the path, unless it cannot go there.
  template <typename Work>
  auto within_node(const std::string& name, Given& node, Work work) -> decltype(work()) {
    if (const auto first = std::ranges::find(path_, name); first != path_.end()) {
      std::string cycle;
      std::for_each(first, path_.end(), [&](const auto& one) { cycle += quote(one) + " -> "; });
      return fail("its nodes form a cycle: " + cycle + quote(name));
    }
    if (std::exchange(node.is_used, true)) {
      return input_fault(quote(name) +
                         " is already an input elsewhere; give each use its own node");
    }
    if (path_.size() == limits::graph_depth) {
      return input_fault("it is more than " + std::to_string(limits::graph_depth) + " nodes deep");
    }
    path_.push_back(name);
    auto outcome = work();
    path_.pop_back();
    return outcome;
  }

  Result<std::uint32_t> add_input(const std::string& name, bool must_end) {
    if (const auto found = given_.find(name); found != given_.end()) {
      return within_node(name, found->second, [&] {
        return plain_kind(*found->second.kind).and_then([&](Graph::Kind kind) {
          return add_node(name, std::move(kind), must_end);
        });
      });
    }
    if (!build_.library.clips.find(build_.prefix + name) &&
        find_bedrock_machine(build_, name) == none) {
      return input_fault("there is no node or clip named " + quote(name));
    }
    // A clip may be used many times, and each use has a clock.
    const std::string usual = path_.empty() ? name : path_.back() + '/' + name;
    std::string own = usual;
    for (int count = 2; given_.contains(own) || build_.graph.nodes.find(own); ++count) {
      own = usual + ' ' + std::to_string(count);
    }
    return add_node(own, graph::Clip{name}, must_end);
  }

  Result<std::uint32_t> add_node(const std::string& name, Graph::Kind kind, bool must_end) {
    if (auto* clip = std::get_if<graph::Clip>(&kind); clip != nullptr && must_end) {
      clip->loop = clip->loop.value_or(LoopMode::hold);
    }
    NameTable<GraphNode>& nodes = build_.graph.nodes;
    const auto index = static_cast<std::uint32_t>(nodes.size());
    if (index == limits::graph_nodes) {
      return too_many_nodes();
    }
    const std::vector<std::string> inputs = inputs_of(kind);
    if (const Result<GraphNode*> added = nodes.add(name); !added) {
      return fail(added.error());
    }
    nodes[index].kind = std::move(kind);
    for (std::size_t input = 0; input < inputs.size(); ++input) {
      const bool waits = waits_for_end(nodes[index].kind, input, must_end);
      const Result<std::uint32_t> added =
          inputs[input].empty() ? none : add_input(inputs[input], waits);
      if (!added) {
        return fail(added.error());
      }
      nodes[index].inputs.push_back(*added);
    }
    return index;
  }

  Result<Graph::Kind> plain_kind(const Graph::Kind& kind) {
    const auto as_kind = [](StateMachine machine) { return Graph::Kind(std::move(machine)); };
    if (const auto* given = std::get_if<graph::Switch>(&kind)) {
      return without_groups(machine_for(*given)).map(as_kind);
    }
    const auto* machine = std::get_if<StateMachine>(&kind);
    return machine != nullptr ? without_groups(*machine).map(as_kind) : kind;
  }

  Result<StateMachine> without_groups(const StateMachine& given) {
    StateMachine flat = given;
    flat.states.clear();
    std::vector<std::pair<std::string, std::string>> first_states;
    for (const StateMachine::State& state : given.states) {
      const auto found = given_.find(state.node);
      const auto* inner =
          found != given_.end() ? std::get_if<StateMachine>(found->second.kind) : nullptr;
      if (inner == nullptr || inner->nesting != StateMachine::Nesting::group ||
          inner->states.empty()) {
        flat.states.push_back(state);
        continue;
      }
      const Result<StateMachine> group =
          within_node(state.node, found->second, [&] { return without_groups(*inner); });
      if (!group) {
        return fail(group.error());
      }
      first_states.emplace_back(state.name, state.name + '/' + group->states.front().name);
      add_group(state, *group, flat);
      if (const Result<void> checked = check_size(flat); !checked) {
        return input_fault(checked.error().message);
      }
    }
    if (const Result<void> checked = check_size(flat); !checked) {
      return input_fault(checked.error().message);
    }
    for (const auto& [group, first] : first_states) {
      enter_group_at(group, first, flat);
    }
    return flat;
  }

  const GraphBuild& build_;
  std::map<std::string, Given, std::less<>> given_;

  /// From the root to the node whose inputs are being added.
  std::vector<std::string> path_;
};

}  // namespace

Result<void> add_node_tree(const GraphBuild& build) {
  return NodeTreeBuilder(build).run();
}

}  // namespace tactus::detail
