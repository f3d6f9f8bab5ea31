#include "tactus/playback/graph.hpp"

#include "playback/blend/plan.hpp"
#include "playback/character/fields.hpp"

namespace tactus {
namespace {

using Names = std::vector<std::string>;

template <typename Items, typename Field>
Names names_in(const Items& items, Field field) {
  Names names;
  names.reserve(items.size());
  for (const auto& item : items) {
    names.push_back(item.*field);
  }
  return names;
}

/// A cue does not own its text, and a graph must.
void turn_cues_into_nodes(const std::string& name, StateMachine& machine, Graph& graph) {
  const auto state_named = [&](const std::string& state) {
    return std::ranges::find(machine.states, state, &StateMachine::State::name);
  };
  const auto take_blend_of_cue = [&](Transition& transition) {
    const auto target = state_named(transition.to);
    if (!transition.blend && target != machine.states.end() && target->cue) {
      transition.blend = target->cue->blend;
    }
  };
  std::ranges::for_each(machine.from_any_state, take_blend_of_cue);
  for (StateMachine::State& state : machine.states) {
    std::ranges::for_each(state.transitions, take_blend_of_cue);
  }
  for (StateMachine::State& state : machine.states) {
    if (const std::optional<Cue> cue = std::exchange(state.cue, std::nullopt)) {
      state.node = graph.add(name + '/' + state.name,
                             graph::Clip{std::string(cue->clip), cue->loop, cue->rate, cue->offset,
                                         cue->begin, cue->end});
    }
  }
}

}  // namespace

std::string Graph::add(std::string node_name, Kind kind) {
  if (auto* machine = std::get_if<StateMachine>(&kind)) {
    turn_cues_into_nodes(node_name, *machine, *this);
  }
  nodes.push_back({node_name, std::move(kind)});
  root = std::move(node_name);
  return root;
}

std::string_view name_of(const Graph::Kind& kind) {
  constexpr std::array godots{"godot_animation", "godot_one_shot", "godot_transition",
                              "godot_state_machine"};
  const auto& own = detail::choice_names<Graph::Kind>;
  return kind.index() < own.size() ? own[kind.index()] : godots[kind.index() - own.size()];
}

std::vector<std::string> inputs_of(const Graph::Kind& kind) {
  using namespace graph;
  const detail::Overloaded list{
      [](const graph::Clip& /*clip*/) { return Names(); },
      [](const GodotAnimation& /*clip*/) { return Names(); },
      [](const Blend& node) {
        return Names{node.from, node.to};
      },
      [](const Blend3& node) {
        return Names{node.low, node.middle, node.high};
      },
      [](const graph::Add& node) {
        return Names{node.base, node.added, node.added_below};
      },
      [](const Subtract& node) {
        return Names{node.base, node.subtracted};
      },
      [](const BlendSpace1D& node) { return names_in(node.points, &BlendSpace1D::Point::input); },
      [](const BlendSpace2D& node) { return names_in(node.points, &BlendSpace2D::Point::input); },
      [](const TimeScale& node) { return Names{node.input}; },
      [](const TimeSeek& node) { return Names{node.input}; },
      [](const OneShot& node) {
        return Names{node.base, node.shot};
      },
      [](const Switch& node) { return names_in(node.cases, &Switch::Case::input); },
      [](const GodotTransition& node) { return names_in(node.cases, &Switch::Case::input); },
      [](const StateMachine& node) { return names_in(node.states, &StateMachine::State::node); },
      [](const GodotMachine& node) { return names_in(node.states, &GodotMachine::State::node); },
  };
  return std::visit(list, kind);
}

}  // namespace tactus
