#pragma once

#include <optional>
#include <span>

#include "tactus/playback/world.hpp"

namespace tactus::godot {

/// For two saved entities of one tick. A Difference has the peer's value as `saved`. It throws if
/// either does not fit the library.
std::optional<Difference> compare_saved_entities(const Library& library, Tick tick,
                                                 std::span<const std::byte> own,
                                                 std::span<const std::byte> peers);

}  // namespace tactus::godot
