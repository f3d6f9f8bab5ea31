#pragma once

#include "instance/player_instance.hpp"

// Getting and setting a player's `parameters/...` properties, in the engine's types and in seconds.
namespace tactus::godot {

/// Not for a playback.
gd::Variant get_tree_value(PlayerInstance& instance, const TreeProperty& property);

/// It must be one that can be set.
void set_tree_value(PlayerInstance& instance, const TreeProperty& property,
                    const gd::Variant& value);

/// What a request for one of a node's choices is set to. It throws if there is no such choice.
Fixed request_for(std::span<const std::string> choices, const std::string& choice);

double to_seconds(const PlayerInstance& instance, Fixed ticks);

}  // namespace tactus::godot
