#pragma once

#include <string>
#include <vector>

#include "bind/engine.hpp"

namespace tactus::godot {

/// A few numbers for each mesh and each rest that a crowd takes from a scene, by a name for
/// messages. A hash would not do, since the engine's floats differ a little between machines.
gd::Dictionary summarize_scene(const gd::Node& root);

/// The names of what has been added, changed or removed.
std::vector<std::string> find_changes(const gd::Dictionary& before, const gd::Dictionary& after);

}  // namespace tactus::godot
