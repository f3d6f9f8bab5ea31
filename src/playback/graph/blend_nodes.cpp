// The nodes that only share out weight and time. They serve under Godot's rules too.

#include "playback/graph/blend_space.hpp"
#include "playback/graph/phase_group.hpp"

namespace tactus::detail {
namespace {

using graph::Sync;

constexpr Fixed half_weight = Fixed::ratio(1, 2);

/// Calls blend(visit), and keeps the clips that it visits in step if that is asked for.
template <typename Blend>
NodeTime in_sync(const NodeVisit& at, Sync sync, Blend blend) {
  if (sync != Sync::phase || at.stepper.is_peeking()) {
    return blend(at.visit);
  }
  std::uint32_t& leader = at.stepper.selector(at.node).leader;
  if (at.visit.group != nullptr) {
    leader = none;
    return blend(at.visit);
  }
  PhaseGroup group(at.stepper, leader);
  Visit inner = at.visit;
  inner.group = &group;
  const NodeTime time = blend(inner);
  return group.move_all(at.visit).value_or(time);
}

/// An average has no meaning past its inputs, but Godot's fold does.
Fixed blend_amount(const NodeVisit& at, Fixed lowest) {
  const Fixed amount = at.stepper.amount_of(at.node);
  return at.stepper.graph().follows_godot() ? amount : std::clamp<Fixed>(amount, lowest, 1);
}

NodeTime visit_share(const NodeVisit& at, const Visit& visit, Sync sync, std::size_t input,
                     Fixed weight, Masking masking = Masking::ignored) {
  return at.stepper.visit_input(at.node, input, visit, {weight, masking, sync == Sync::clock});
}

/// Reports the time of the heaviest.
NodeTime blend_points(const NodeVisit& at, Sync sync, const PointWeights& weights) {
  const bool follows_godot = at.stepper.graph().follows_godot();
  const bool visits_all = sync == Sync::clock || (at.visit.seeks && !follows_godot);
  return in_sync(at, sync, [&](const Visit& visit) {
    NodeTime time;
    Fixed heaviest = Fixed::min();
    std::size_t unlisted = 0;
    const auto run_unlisted_before = [&](std::size_t end) {
      for (; visits_all && unlisted < end; ++unlisted) {
        at.stepper.visit_input(at.node, unlisted, visit, {.weight = 0, .always_runs = true});
      }
      unlisted = end + 1;
    };
    for (const auto& [point, exact_weight] : weights) {
      // The least weight stands for those that Godot takes as zero.
      const Fixed weight = follows_godot && exact_weight.raw() == 1 ? 0 : exact_weight;
      run_unlisted_before(point);
      const NodeTime own = at.stepper.visit_input(
          at.node, point, visit, {.weight = weight, .always_runs = visits_all || follows_godot});
      time = weight > heaviest ? own : time;
      heaviest = std::max(heaviest, weight);
    }
    run_unlisted_before(weights.count != 0 ? at.node.inputs.size() : 0);
    return time;
  });
}

void carry_direction(const NodeVisit& at, std::uint32_t from_point, std::uint32_t to_point) {
  const GraphNode& from = at.stepper.graph().nodes[at.node.inputs[from_point]];
  const GraphNode& to = at.stepper.graph().nodes[at.node.inputs[to_point]];

  // The engine cannot reach a node that it has never played.
  if (from.is_clip && to.is_clip && at.stepper.clip(to).pass != 0 && at.stepper.can_write()) {
    at.stepper.clip(to).is_backwards = at.stepper.clip(from).is_backwards;
  }
}

NodeTime show_nearest(const NodeVisit& at, Sync sync, graph::SpaceMode mode,
                      std::uint32_t nearest) {
  GraphStepper& stepper = at.stepper;
  const SelectorState before = stepper.selector(at.node);
  const NodeTime time = in_sync(at, sync, [&](const Visit& visit) {
    Visit inner = visit;
    if (nearest != before.current) {
      inner = visit.seeking(visit.seeks ? visit.time : before.position + visit.delta);
    }
    if (nearest != before.current && before.current != none &&
        mode == graph::SpaceMode::nearest_with_carry && stepper.graph().follows_godot()) {
      carry_direction(at, before.current, nearest);
      Visit going_on = visit;
      going_on.seeks = false;
      inner.time = stepper.peek_input(at.node, before.current, going_on).position;
    }
    const NodeTime own = stepper.visit_input(at.node, nearest, inner, {.always_runs = true});
    for (std::uint32_t point = 0; point < at.node.inputs.size() && sync == Sync::clock; ++point) {
      if (point != nearest) {
        stepper.visit_input(at.node, point, visit, {.weight = 0, .always_runs = true});
      }
    }
    return own;
  });
  if (stepper.can_write()) {
    stepper.selector(at.node).current = nearest;
    stepper.selector(at.node).position = time.position;
  }
  return time;
}

}  // namespace

NodeTime visit_kind(const NodeVisit& at, const graph::Blend& blend) {
  const Fixed amount = blend_amount(at, 0);
  return in_sync(at, blend.sync, [&](const Visit& visit) {
    const NodeTime from = visit_share(at, visit, blend.sync, 0, 1 - amount, Masking::covered);
    const NodeTime to = visit_share(at, visit, blend.sync, 1, amount, Masking::inside);
    return amount > half_weight ? to : from;
  });
}

NodeTime visit_kind(const NodeVisit& at, const graph::Blend3& blend) {
  const Fixed amount = blend_amount(at, -1);
  return in_sync(at, blend.sync, [&](const Visit& visit) {
    const NodeTime low = visit_share(at, visit, blend.sync, 0, std::max<Fixed>(-amount, 0));
    const NodeTime middle = visit_share(at, visit, blend.sync, 1, 1 - abs(amount));
    const NodeTime high = visit_share(at, visit, blend.sync, 2, std::max<Fixed>(amount, 0));
    if (abs(amount) <= half_weight) {
      return middle;
    }
    return amount > 0 ? high : low;
  });
}

NodeTime visit_kind(const NodeVisit& at, const graph::Add& add) {
  const Fixed amount = at.stepper.amount_of(at.node);
  const bool has_two = at.node.inputs[2] != none;
  return in_sync(at, add.sync, [&](const Visit& visit) {
    if (has_two) {
      visit_share(at, visit, add.sync, 2, std::max<Fixed>(-amount, 0), Masking::inside);
    }
    const NodeTime base = visit_share(at, visit, add.sync, 0, 1);
    visit_share(at, visit, add.sync, 1, has_two ? std::max<Fixed>(amount, 0) : amount,
                Masking::inside);
    return base;
  });
}

NodeTime visit_kind(const NodeVisit& at, const graph::Subtract& subtract) {
  return in_sync(at, subtract.sync, [&](const Visit& visit) {
    visit_share(at, visit, subtract.sync, 1, -at.stepper.amount_of(at.node), Masking::inside);
    return visit_share(at, visit, subtract.sync, 0, 1);
  });
}

NodeTime visit_kind(const NodeVisit& at, const graph::BlendSpace1D& space) {
  const Fixed position = at.stepper.amount_of(at.node);
  if (space.mode == graph::SpaceMode::blend || space.points.size() < 2) {
    return blend_points(at, space.sync, weights_at(space, position));
  }
  return show_nearest(at, space.sync, space.mode, nearest_point(space, position));
}

NodeTime visit_kind(const NodeVisit& at, const graph::BlendSpace2D& space) {
  const GraphInputs& inputs = at.stepper.inputs();
  const Vec2 position{inputs.read(at.node.parameter), inputs.read(at.node.parameter + 1)};
  if (space.mode == graph::SpaceMode::blend || space.points.empty()) {
    return blend_points(at, space.sync, weights_at(space, at.node.mesh, position));
  }
  return show_nearest(at, space.sync, space.mode, nearest_point(space, position));
}

NodeTime visit_kind(const NodeVisit& at, const graph::TimeScale& /*scale*/) {
  Visit inner = at.visit;
  if (!inner.seeks) {
    inner.delta =
        std::clamp<Fixed>(inner.delta * at.stepper.amount_of(at.node), -limits::rate, limits::rate);
  }
  return at.stepper.visit_input(at.node, 0, inner, {.always_runs = true});
}

NodeTime visit_kind(const NodeVisit& at, const graph::TimeSeek& seek) {
  const Fixed target = at.stepper.amount_of(at.node);
  Visit inner = at.visit;
  if (target >= 0) {
    inner = inner.seeking(std::min<Fixed>(target, limits::ticks_per_clip));
    inner.moves_root = seek.moves_root;
    inner.group = nullptr;
    if (at.stepper.can_write()) {
      at.stepper.inputs().take(at.node.parameter);
    }
  }
  return at.stepper.visit_input(at.node, 0, inner, {.always_runs = true});
}

}  // namespace tactus::detail
