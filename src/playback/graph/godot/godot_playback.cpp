#include "playback/graph/godot/godot_playback.hpp"

#include "playback/graph/route.hpp"

namespace tactus::detail {

GodotPlayback::GodotPlayback(GraphStepper& stepper, const GraphNode& node, SelectorState& state)
    : stepper_(stepper),
      node_(node),
      given_(std::get<graph::GodotMachine>(node.kind)),
      machine_(stepper.library().machines[node.machine.machine]),
      state_(state) {}

std::optional<GodotPlayback> GodotPlayback::group_in(std::uint32_t state) const {
  const GraphNode* group = find_godot_group(stepper_.graph(), node_, state);
  if (group == nullptr || stepper_.is_peeking()) {
    return std::nullopt;
  }
  return GodotPlayback(stepper_, *group, stepper_.selector(*group));
}

void GodotPlayback::set_current(std::uint32_t state) {
  for (const std::uint32_t changed : {std::exchange(state_.current, state), state}) {
    if (std::optional<GodotPlayback> group = group_in(changed)) {
      group->state_.is_fading_out = changed != state;
    }
  }
  emit_state(state, EventKind::enter);
}

void GodotPlayback::emit_state(std::uint32_t state, EventKind kind) const {
  if (find_godot_group(stepper_.graph(), node_, state) == nullptr &&
      (!is_group() || state > end_state)) {
    stepper_.emit_state(node_, state, kind);
  }
}

void GodotPlayback::start() {
  const std::uint32_t requested = std::exchange(state_.requested, none);
  state_.is_active = true;
  state_.teleports = true;
  set_current(requested != none ? requested : start_state);
}

void GodotPlayback::reset_groups() {
  for (std::uint32_t state = 0; state < node_.inputs.size(); ++state) {
    if (std::optional<GodotPlayback> group = group_in(state)) {
      end_travel(group->state_);
      group->reset_groups();
      if (state != state_.current) {
        group->start();
      }
    }
  }
}

void GodotPlayback::request_start(std::uint32_t state, bool restarts) {
  end_travel(state_);
  state_.requested = state;
  state_.restarts = restarts;
}

void GodotPlayback::start_groups(Destination destination) {
  if (destination.size() > 1) {
    // Only the deepest restarts its state.
    GodotPlayback group = *group_in(destination[0]);
    group.request_start(destination[1], std::exchange(state_.restarts, false));
    group.start_groups(destination.subspan(1));
  }
}

void GodotPlayback::follow(const Travel& travel) {
  state_.route_from = travel.from;
  state_.route_to = travel.to;
  state_.hops = 0;
}

void GodotPlayback::travel(Destination destination, bool restarts_on_teleport) {
  const std::uint32_t goal = destination.front();
  const bool has_groups = destination.size() > 1;
  const std::optional<Travel> plan = plan_travel(goal, given_.allows_self && !has_groups);
  if (!plan) {
    start_groups(destination);
  } else if (travel_in_groups(destination, restarts_on_teleport)) {
    follow(*plan);
    return;
  }
  end_travel(state_);
  const bool restarts = restarts_on_teleport && !(plan && has_groups);
  if (goal != state_.current || restarts) {
    set_current(goal);
    state_.restarts = restarts;
    state_.teleports = true;
  }
}

std::optional<GodotPlayback::Travel> GodotPlayback::plan_travel(std::uint32_t to,
                                                                bool allows_self) {
  if (!state_.is_active) {
    start();
  }
  if (to == state_.current) {
    return allows_self ? std::nullopt : std::optional(Travel());
  }
  const Route route(machine_, state_.current, to);
  for (std::size_t hops = 0; route.size() != 0; ++hops) {
    std::optional<GodotPlayback> group =
        group_in(hops == 0 ? state_.current : route.next_after(hops - 1));
    if (group && hops != 0) {
      group->start();
    }
    if (hops == route.size()) {
      return Travel{state_.current, to};
    }
    if (group && !group->travel_to_end()) {
      break;
    }
  }
  return std::nullopt;
}

bool GodotPlayback::travel_to_end() {
  const std::optional<Travel> plan = plan_travel(end_state, false);
  if (plan && plan->to != none) {
    follow(*plan);
  }
  return plan.has_value();
}

bool GodotPlayback::travel_in_groups(Destination destination, bool restarts_on_teleport) {
  struct GroupPlan {
    GodotPlayback group;
    std::optional<Travel> travel;
  };
  std::array<std::optional<GroupPlan>, limits::graph_depth> plans;
  bool has_way = true;
  bool is_there = destination[0] == state_.current;
  for (std::size_t level = 1; level < destination.size(); ++level) {
    const GodotPlayback& parent = level == 1 ? *this : plans[level - 1]->group;
    GodotPlayback group = *parent.group_in(destination[level - 1]);
    if (!group.state_.is_active) {
      group.start();
    }
    if (!std::exchange(is_there, destination[level] == group.state_.current)) {
      has_way &= group.leave_inner_groups();
      group.start();
    }
    const bool is_deepest = level + 1 == destination.size();
    const std::optional<Travel> travel =
        group.plan_travel(destination[level], is_deepest && given_.allows_self);
    has_way &= travel.has_value();
    plans[level].emplace(GroupPlan{group, travel});
  }
  for (std::size_t level = 1; level < destination.size(); ++level) {
    auto& [group, travel] = *plans[level];
    if (has_way) {
      group.follow(*travel);
    } else if (!travel || travel->to != none) {
      group.request_start(destination[level],
                          restarts_on_teleport && level + 1 == destination.size());
    }
  }
  return has_way;
}

bool GodotPlayback::leave_inner_groups() const {
  std::optional<GodotPlayback> inner = group_in(state_.current);
  if (!inner) {
    return true;
  }
  const bool has_way = inner->travel_to_end();
  return inner->leave_inner_groups() && has_way;
}

}  // namespace tactus::detail
