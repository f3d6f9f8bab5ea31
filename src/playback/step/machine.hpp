#pragma once

#include "playback/step/step.hpp"

// State machines, and the parameters that they read.
namespace tactus::detail {

Fixed read_parameter(const LibraryData& library, const EntityState& state, std::uint32_t parameter);

/// Returns whether that changed it.
bool write_parameter(Step& step, const ParameterValue& given);

void enter_machine(Step& step, Controller& controller, const ResolvedRunMachine& command);

// The rest do nothing for a controller with no machine.

void leave_machine(Step& step, Controller& controller);

bool is_forced(const Controller& controller, const ForcedTransitions* commands);

/// Takes the first transition that it can, or else the one that it is told to.
void run_machine(Step& step, Controller& controller);

/// The first tick in which a transition might be taken, if nothing else changes.
Tick machine_due(const LibraryData& library, const EntityState& state, const Controller& controller,
                 Tick now);

}  // namespace tactus::detail
