#pragma once

#include "playback/graph/graph_stepper.hpp"

// A node has one clock for each of its clips, so it cannot go on playing a state that it restarts,
// nor three states at once. Instead it detaches the clips that it was showing. They keep their
// weights among themselves and their speeds, and fade out as one. So no interruption can pop.
namespace tactus::detail {

/// Makes what a node has shown in this visit, from `first` on, its outgoing clips.
void detach_shown(const NodeVisit& at, std::size_t first);

/// Moves them on and shows them. Their speeds are first multiplied by `slowing`.
void show_outgoing(const NodeVisit& at, Fixed weight, Fixed slowing = 1);
void drop_outgoing(const NodeVisit& at);

/// For a cut: what it has shown from `first` on gives only this tick's root motion.
void hide_shown(const NodeVisit& at, std::size_t first);

/// A node that may detach its clips visits them with weights that sum to 1, and then calls this.
void apply_own_weight(const NodeVisit& at, std::size_t first);

/// The visit for such an input.
inline Visit apart_from(const Visit& visit) {
  Visit inner = visit;
  inner.weight = 1;
  inner.group = nullptr;
  return inner;
}

/// Whether a fade that began now would end with the clip or its lap, or later.
bool is_ending_within(const NodeTime& time, Fixed fade, const Visit& visit);

}  // namespace tactus::detail
