#pragma once

#include "playback/step/step.hpp"

// The property values that entries leave behind.
namespace tactus::detail {

inline bool holds_properties(const LibraryData& library, const Controller& controller,
                             const BlendEntry& entry) {
  return entry.playhead.clip != none && library.clips[entry.playhead.clip].has_properties &&
         !library.clips[entry.playhead.clip].graph && controller.keeps_properties_of(entry);
}

/// The controller must be anchored at the step's tick.
void hold_properties(Step& step, const Controller& controller, std::size_t index);

}  // namespace tactus::detail
