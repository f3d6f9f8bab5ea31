#pragma once

#include <functional>
#include <span>
#include <vector>

#include "bake/track_curve.hpp"
#include "tactus/source/tracks.hpp"

// For the few curves that a pack has no form for, sampled values become straight lines.
namespace tactus::godot {

using Curve = std::function<source::Value(double seconds)>;

/// Keys from `start` to the end of the animation, for a curve made of these tracks. A jump is two
/// keys at one time.
std::vector<source::PropertyKey> resample(const Curve& curve,
                                          std::span<const TrackCurve* const> tracks, double start,
                                          int tick_rate);

/// The engine blends a boolean as a number, so it changes between two keys.
std::vector<source::PropertyKey> find_flips(const Curve& curve, const TrackCurve& track,
                                            int tick_rate);

}  // namespace tactus::godot
