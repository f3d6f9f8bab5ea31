#include "playback/graph/graph_stepper.hpp"

#include "playback/graph/phase_group.hpp"
#include "tactus/math/compiler.hpp"

namespace tactus::detail {
namespace {

/// Godot's machines visit their states several times as they start, so deep nesting multiplies the
/// work. After this many visits in a tick, those that show nothing are left out.
constexpr std::size_t max_visits = 16 * limits::graph_nodes;

}  // namespace

bool GraphStepper::step(const Visit& visit) {
  const std::size_t held = graph_.has_missing_clips ? run_.shown.size() : 0;
  run_.shown.resize(held);
  only_moved_loops_ = !visit.seeks;
  visit_node(0, visit);
  if (holds_pose_) {
    run_.shown.resize(held);
    std::ranges::for_each(run_.shown, [](ShownNode& shown) { shown.step = 0; });
    only_moved_loops_ = false;
  } else {
    run_.shown.erase(run_.shown.begin(), run_.shown.begin() + static_cast<std::ptrdiff_t>(held));
  }
  end_step();
  return only_moved_loops_;
}

void GraphStepper::end_step() {
  for (ClipState& clip : run_.clips) {
    const bool is_visited = std::exchange(clip.is_visited, false);
    clip.step = is_visited ? clip.step : 0;
    clip.is_heard &= is_visited;
  }
  std::erase_if(run_.shown, [&](const ShownNode& shown) {
    return shown.weight == 0 && graph_.nodes[shown.node].is_clip;
  });
  run_.shown.resize(std::min(run_.shown.size(), max_shown));
  for (const std::uint32_t request : graph_.shot_requests) {
    inputs_.take(request);
  }
  if (events_ != nullptr) {
    events_->release_silent(run_);
  }
}

NodeTime GraphStepper::visit_input(const GraphNode& node, std::size_t input, const Visit& visit,
                                   const InputShare& share) {
  const Masking masking = node.mask != none ? share.masking : Masking::ignored;
  Visit inner = visit;
  if (masking != Masking::covered) {
    inner.weight = times_weight(visit.weight, share.weight);
  } else if (share.weight != 1 && visit.weight != 0 && !is_peeking_) {
    const auto index = static_cast<std::uint32_t>(&node - &graph_.nodes[0]);
    run_.shown.push_back(
        {.node = index, .depth = inner.depth++, .weight = times_weight(1, share.weight)});
  }

  bool has_weight = share.weight != 0 || masking == Masking::covered;
  if (graph_.follows_godot()) {
    inner.regions &= masking == Masking::inside ? node.masked : all_regions;
    inner.regions &= masking == Masking::covered && share.weight == 0 ? ~node.covered : all_regions;
    has_weight = inner.weight != 0 && inner.regions != 0;
  }
  if (!has_weight) {
    inner.regions = 0;
  }
  if (!has_weight && !share.always_runs && !visit.seeks) {
    // Godot's nodes take their requests and their transitions even while they stand still.
    if (!graph_.follows_godot()) {
      return {};
    }
    inner.delta = 0;
  }
  return visit_node(node.inputs[input], inner);
}

NodeTime GraphStepper::peek_input(const GraphNode& node, std::size_t input, const Visit& visit) {
  const bool was_peeking = std::exchange(is_peeking_, true);
  Visit apart = visit;
  apart.group = nullptr;
  const NodeTime time = visit_input(node, input, apart, {.weight = 0, .always_runs = true});
  is_peeking_ = was_peeking;
  return time;
}

NodeTime GraphStepper::visit_node(std::uint32_t index, const Visit& visit) {
  has_just_peeked_ = is_peeking_;
  if (index == none || (++visits_ > max_visits && (is_peeking_ || visit.weight == 0))) {
    return {.has_played = true};
  }
  const GraphNode& node = graph_.nodes[index];
  if (node.is_clip) {
    return visit_clip(index, visit);
  }
  const NodeVisit at{*this, node, index, visit};
  const auto visit_any = [&](const auto& kind) {
    if constexpr (requires { visit_kind(at, kind); }) {
      return visit_kind(at, kind);
    } else {
      holds_pose_ = true;
      return NodeTime();
    }
  };
  return std::visit(visit_any, node.kind);
}

TACTUS_FLATTEN NodeTime GraphStepper::visit_clip(std::uint32_t index, const Visit& visit) {
  const ClipNode& clip = graph_.nodes[index].clip;
  const bool is_shown = visit.weight != 0 && visit.regions != 0;
  const auto place = static_cast<std::uint32_t>(run_.shown.size());
  if (!is_peeking_ && (is_shown || (visit.weight != 0 && !graph_.follows_godot()))) {
    run_.shown.push_back({.node = index, .depth = visit.depth, .weight = visit.weight});
  }
  const std::uint32_t shown = run_.shown.size() != place ? place : none;
  if (visit.group != nullptr && PhaseGroup::can_hold(clip)) {
    return visit.group->add(index, visit, shown);
  }
  const ClipMove move = move_clip(index, visit, visit.delta * clip.playhead.rate);
  if (shown != none) {
    run_.shown[shown].phase = move.phase;
    run_.shown[shown].step = move.step;
  }
  return move.time;
}

ClipMove GraphStepper::move_clip(std::uint32_t index, const Visit& visit, Fixed distance) {
  const GraphNode& node = graph_.nodes[index];
  const NodeVisit at{*this, node, index, visit};
  distance = std::clamp<Fixed>(distance, -limits::rate, limits::rate);
  if (const auto* animation = std::get_if<graph::GodotAnimation>(&node.kind)) {
    return move_kind(at, *animation, distance);
  }
  return is_peeking_ ? ClipMove() : move_kind(at, distance);
}

Fixed GraphStepper::draw_random(const GraphNode& node, SelectorState& state, Fixed limit) const {
  if (limit == 0 || library_.seed_parameter == none) {
    return 0;
  }
  const auto seed = static_cast<std::uint64_t>(inputs_.read(library_.seed_parameter).raw());
  const std::uint64_t bits = hash_combine(hash_combine(seed, node.id), state.pass++);
  return limit * Fixed::from_raw(static_cast<std::int64_t>(bits % Fixed::raw_one));
}

void GraphStepper::emit_state(const GraphNode& node, std::uint32_t state, EventKind kind) {
  if (is_peeking_ || state == none) {
    return;
  }
  // It counts even with nobody to hear, since it is part of the state.
  const std::uint32_t pass = selector(node).pass++;
  if (events_ != nullptr) {
    events_->emit_state(node, state, kind, pass);
  }
}

void GraphStepper::exit_states(std::uint32_t index) {
  if (index == none) {
    return;
  }
  const GraphNode& node = graph_.nodes[index];
  if (!std::holds_alternative<StateMachine>(node.kind)) {
    std::ranges::for_each(node.inputs, [&](std::uint32_t input) { exit_states(input); });
  } else if (SelectorState& state = selector(node);
             std::exchange(state.is_entered, false) && state.current != none) {
    exit_states(node.inputs[state.current]);
    emit_state(node, state.current, EventKind::exit);
  }
}

}  // namespace tactus::detail
