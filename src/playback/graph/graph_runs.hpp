#pragma once

#include "playback/step/step.hpp"

// The graphs that a controller's entries play. A graph is stepped on each tick in which it may
// change. Once only its loops are moving it is steady, and follows the clock until a key or a seam.
namespace tactus::detail {

/// Steps each that is due. It comes first in a tick.
void run_graph_tick(Step& step);

/// Starts the present entry's, if it has one that has not started.
void start_graph(Step& step, Controller& controller);

/// Fires `exit` for the states of the present entry's, which is being stopped or replaced.
void exit_graph_states(Step& step, Controller& controller);

/// Brings a controller's up to the step's tick, before its speed or its entries change.
void anchor_graphs(const Step& step, Controller& controller);

/// For when a parameter that graphs read has changed.
void wake_graphs(EntityState& state);

/// The first tick in which one of them must be stepped. It may be in the past.
Tick graphs_due(const LibraryData& library, const Controller& controller, Tick now);

/// Whether an entry's graph goes on with the clock.
bool is_running(const Controller& controller, std::size_t entry);

/// Makes a copy of a run what it will be a tick after `now`, if nothing is changed before then.
void try_next_step(const LibraryData& library, const EntityState& state,
                   const Controller& controller, Tick now, GraphRun& copy,
                   std::vector<std::uint32_t>* tested = nullptr);

/// Moves a steady run on to a tick. Any other is there already, or is standing still.
void catch_up_run(const GraphData& graph, bool is_running, Tick tick, GraphRun& run);

}  // namespace tactus::detail
