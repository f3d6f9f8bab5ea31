#pragma once

#include "bake/engine_track.hpp"
#include "project_settings.hpp"
#include "values/constants.hpp"

namespace tactus::godot {

/// In seconds, or zero if it has no fixed length.
double length_of(const gd::AudioStream& stream);

/// A method key is an event named "path:method". If the target has a reset function for it, that is
/// its undo. `top` is the node that paths start from.
source::Event to_event(const EngineTrack& track, std::int64_t key, const gd::Node& top,
                       const ResetPattern& resets, ConstantWriter& constants);

/// An audio key is a sound named by its player's path. scene/sound_player.hpp has its arguments.
/// Nothing for a key with no stream.
std::optional<source::Sound> to_sound(const EngineTrack& track, std::int64_t key,
                                      ConstantWriter& constants);

}  // namespace tactus::godot
