#pragma once

#include "bake/crowd/deformer.hpp"

namespace tactus::detail {

struct FrameSpacing {
  /// One fewer than the frames.
  std::size_t spans = 0;

  /// The farthest that a straight line between two frames takes a vertex from its place.
  float error = 0;
};

/// The fewest evenly spaced frames that keep within the tolerance, or if none do, one for each
/// tick.
FrameSpacing space_by_error(Deformer& deformer, const Clip& clip, int tick_rate, float tolerance);

std::size_t spans_by_rate(const Clip& clip, int tick_rate, double frame_rate);
FrameSpacing space_by_rate(Deformer& deformer, const Clip& clip, int tick_rate, double frame_rate);

}  // namespace tactus::detail
