#pragma once

#include "playback/step/step.hpp"

// A controller's entries. Those that write need it anchored at the step's tick.
namespace tactus::detail {

Fade fade_of(const Settings& settings, Fixed length, Fixed release);

/// The fade with which a cue comes in over what the controller is showing.
Fade fade_into(const Controller& controller, const StoredCue& cue);

/// Entries that cannot be seen make room. Under constant interruption, it also hurries an old fade,
/// so that the list stays short and the pose never jumps.
void push_entry(Step& step, Controller& controller, const BlendEntry& entry);

void erase_entry(Controller& controller, std::size_t index);

/// Erases an entry. If it keeps its properties, they become held properties.
void retire_entry(Step& step, Controller& controller, std::size_t index);

/// It needs no anchor if none of them leaves held properties, as is so once a tick has run.
void drop_covered(Step& step, Controller& controller);

/// Whether any entry but the newest will leave held properties. If none will, the end of a fade
/// need not be a change of state: the covered entries stay, unseen, until the entity's next change.
bool will_hold_properties(const LibraryData& library, const Controller& controller);

/// The first tick after `now` in which a fade completes, and so covers an entry.
Tick next_covering(const Controller& controller, Tick now);

}  // namespace tactus::detail
