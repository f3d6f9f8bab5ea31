#pragma once

#include <optional>

#include "playback/step/step.hpp"

// The undos that are still to fire, for keys that a controller's present clip has fired.
namespace tactus::detail {

/// Beyond these, a key that fires first undoes the oldest call.
inline constexpr std::uint32_t max_resets_per_key = 1024;
inline constexpr std::size_t max_pending_undos = 1024;

/// Takes account of the step's event records from `first` on, which must be the present clip's, or
/// those of one node of its graph.
void track_undos(Step& step, Controller& controller, std::size_t first, std::uint32_t node = none);

/// Fires them, newest first.
void fire_pending_undos(Step& step, Controller& controller);

/// The same for one node of its graph. The pass keeps the events' ids apart.
void fire_pending_undos_of(Step& step, Controller& controller, std::uint32_t node,
                           std::uint32_t pass);

/// The present clip, or that of a node of the present graph.
std::uint32_t clip_with_undos(const LibraryData& library, const Controller& controller,
                              std::uint32_t node);

/// Adds an event record to the context's for each call whose undo is pending, oldest
/// first.
void list_outstanding_calls(const EventContext& context, const EntityState& state);

/// The first key with this undo, if a new bake has not removed it.
std::optional<std::uint32_t> find_key_of(const LibraryClip& clip, const PendingUndo& undo);

}  // namespace tactus::detail
