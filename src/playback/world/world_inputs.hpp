#pragma once

#include "playback/world/world_data.hpp"

// Inputs may be set on every tick, so they are patched into an entity's record where it lies.
namespace tactus::detail {

/// A controller's weight, rate, speed or position.
bool is_controller_input(const ResolvedCommand& command);

// Each returns false, having done nothing, if the record must be written whole.

/// For a parameter or a variable. It does not unpack the entity.
bool patch_entity_input(WorldData& world, std::uint32_t slot, const ResolvedCommand& command);

/// In place of WorldData::write(), for a step that has applied a controller's input and fired
/// nothing.
bool patch_controllers(WorldData& world, const Step& step, Tick steady_until);

}  // namespace tactus::detail
