#pragma once

#include <cstdint>

#include "bake/source_reader.hpp"
#include "player/playback_controls.hpp"

// Reading the AnimationPlayer or the AnimationTree that a player is baked from.
namespace tactus::godot {

class Player;

/// Null if there is none.
gd::AnimationMixer source_of(const Player& player);

/// The source's own root motion settings count if it has any.
ReadOptions options_for(const Player& player, const gd::AnimationMixer& source);

ReadSource read_any_source(const gd::AnimationMixer& source, const ReadOptions& options);

/// A tree has none.
Sequencing sequencing_of(const gd::AnimationMixer& mixer);

/// Of the blend times and next animations.
std::int64_t hash_links(const Sequencing& sequencing);

/// Since the last bake. It is false if that did not record them.
bool have_links_changed(const Player& player, const gd::AnimationMixer& source);

}  // namespace tactus::godot
