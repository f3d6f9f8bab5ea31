#pragma once

#include "playback/library/library_data.hpp"

// For a state that has been read, and whose fields are each in range.
namespace tactus::detail {

/// Whether apply_command() can be given it.
bool is_complete(const TimedCommand& command);

/// What makes it a state that playback could not have reached, or null.
const char* find_contradiction(const EntityState& state, const LibraryData& library, Tick now);

/// Clips may have been baked again since: brings playheads inside them, and drops the pending undos
/// of keys that have gone.
void fit_to_clips(EntityState& state, const LibraryData& library, Tick now);

}  // namespace tactus::detail
