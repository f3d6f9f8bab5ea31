#pragma once

#include "playback/world/world_data.hpp"

// Inputs may be set on every tick, so they are patched into an entity's record where it lies.
namespace tactus::detail {

/// A controller's weight, rate, speed or position.
bool is_controller_input(const ResolvedCommand& command);

/// Sets parameters and variables without unpacking the entity. Returns how many of the first
/// commands it has applied. The rest need the record to be written whole.
std::size_t patch_entity_inputs(WorldData& world, std::uint32_t slot,
                                std::span<const ResolvedCommand> commands);

/// In place of WorldData::write(), for a step that has only moved graphs on or applied a
/// controller's input. Returns false if the record must be written whole after all.
bool patch_controllers(WorldData& world, const Step& step, Tick steady_until);

}  // namespace tactus::detail
