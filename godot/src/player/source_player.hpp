#pragma once

#include <cstdint>

#include "bake/source_reader.hpp"
#include "player/playback_controls.hpp"

// Reading the AnimationPlayer that a player is baked from.
namespace tactus::godot {

class Player;

/// Null if there is none.
gd::AnimationPlayer source_of(const Player& player);

/// The source's own root motion settings count if it has any.
ReadOptions options_for(const Player& player, const gd::AnimationPlayer& source);

Sequencing sequencing_of(const gd::AnimationPlayer& source);

/// Of the blend times and next animations.
std::int64_t hash_links(const Sequencing& sequencing);

/// Since the last bake. It is false if that did not record them.
bool have_links_changed(const Player& player, const gd::AnimationPlayer& source);

}  // namespace tactus::godot
