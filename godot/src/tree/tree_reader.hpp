#pragma once

#include "bake/source_reader.hpp"

namespace tactus::godot {

/// The mixer that holds a source's animations: a tree's `anim_player`, or else the source itself.
gd::AnimationMixer animations_of(const gd::AnimationMixer& source);

/// Its animations, and a graph of its nodes. It throws for a node that cannot be baked.
ReadSource read_tree(const gd::AnimationTree& tree, const ReadOptions& options);

/// Whether a pack has the graph, whatever values its parameters start with.
bool has_same_tree(const Pack& pack, const CharacterDefinition& character);

}  // namespace tactus::godot
