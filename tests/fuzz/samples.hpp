#pragma once

#include <array>
#include <string>

#include "tactus/playback/world.hpp"

namespace tactus::fuzz {

/// One of the packs in tests/determinism, such as "imp".
Pack committed_pack(const std::string& name);

/// The puppet, which has every kind of track, and the imp, which has Molang. They have one name,
/// so a World can use only one. Then two with graphs: of our nodes, and of Godot's. The last has
/// every modifier.
const std::array<Library, 5>& sample_libraries();

/// One tick's random commands and queries for an entity of any. They depend only on the tick.
void give_sample_input(World& world, const Library& library, Entity entity);

}  // namespace tactus::fuzz
