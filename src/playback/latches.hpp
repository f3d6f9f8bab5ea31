#pragma once

#include "playback/step.hpp"

// The property values that entries leave behind.
namespace tactus::detail {

inline bool leaves_latch(const LibraryData& library, const Controller& controller,
                         const Entry& entry) {
  return entry.playhead.clip != none && library.clips[entry.playhead.clip].has_properties &&
         controller.keeps_properties_of(entry);
}

/// The controller must be anchored at the step's tick.
void leave_latch(Step& step, const Controller& controller, std::size_t index);

}  // namespace tactus::detail
