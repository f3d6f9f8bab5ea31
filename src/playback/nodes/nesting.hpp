#pragma once

#include "playback/library/library_data.hpp"

// Which controllers the clock moves, and which a node does.
namespace tactus::detail {

/// Whether its machine is a child of a node, which then steps it and shows it.
inline bool is_nested(const LibraryData& library, const Controller& controller) {
  return controller.run.machine != none && library.machines[controller.run.machine].owner != none;
}

/// A nested controller passes over any clip but those of its states, which might lead back to it.
inline bool can_play(const LibraryData& library, const Controller& controller, std::uint32_t clip) {
  return clip != none &&
         (!is_nested(library, controller) || library.clips[clip].machine == controller.run.machine);
}

bool is_owner_showing(const LibraryData& library, const EntityState& state,
                      const Controller& nested, Fixed time);

/// Whether it is nested in a node that is not showing.
inline bool is_dormant(const LibraryData& library, const EntityState& state,
                       const Controller& controller, Fixed time) {
  return is_nested(library, controller) && !is_owner_showing(library, state, controller, time);
}

/// Whether the library's driver has work on it in the next tick.
bool is_stepped(const LibraryData& library, const Controller& controller);

}  // namespace tactus::detail
