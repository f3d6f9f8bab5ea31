#pragma once

#include "bind/engine.hpp"

namespace tactus::godot {

/// Registers the classes for tiles, and the global uniform of their clock.
void bind_tiles();

/// It throws if the tiles are damaged.
gd::Resource load_tile_set(const gd::PackedByteArray& file);

}  // namespace tactus::godot
