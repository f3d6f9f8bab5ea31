#pragma once

#include "playback/blend/plan.hpp"
#include "playback/blend/travel.hpp"

// Root motion as Godot's AnimationTree gives it.
namespace tactus::detail {

/// The move of the tick that ends at a playhead. It is in the root's parent's axes, or if the graph
/// says so in those that the root has afterwards.
FineMotion godot_move(const LibraryClip& clip, const GraphData& graph, const GraphNode& node,
                      const Playhead& playhead);

/// Adds a weighted move to a sum. Turns are applied one after another, and are not averaged.
void fold_move(const FineMotion& move, Fixed weight, FineMotion& sum);

}  // namespace tactus::detail
