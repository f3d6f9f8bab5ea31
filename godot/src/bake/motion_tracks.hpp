#pragma once

#include <span>

#include "bake/engine_track.hpp"
#include "tactus/source/tracks.hpp"

namespace tactus::godot {

/// Whether a track is the position, rotation or scale of the node or bone at a path.
bool is_root_motion(const EngineTrack& track, const TrackPath& root);

/// Unless `is_local`, movement is in the parent's axes, as they were before the root turned.
source::RootMotion to_root_motion(std::span<const EngineTrack* const> tracks, bool is_local,
                                  int tick_rate);

}  // namespace tactus::godot
