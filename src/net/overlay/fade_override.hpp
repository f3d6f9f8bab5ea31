#pragma once

#include "playback/library/library_data.hpp"

// Gives a controller other fades than the server's, for drawing. Its newest clip keeps its place.
namespace tactus::detail {

/// Whether both play the same clip, or neither plays any.
bool is_same_clip(const Controller& a, const Controller& b);

/// Whether they are in the same play of it, too.
bool is_same_play(const Controller& a, const Controller& b);

/// Whether they are in the same place in the same clip, whichever plays those are.
bool is_in_step(const LibraryData& library, const Controller& a, const Controller& b, Tick now);

/// Whether anything is still fading in it.
bool is_fading(const Controller& controller, Tick now);

/// Goes on with the fades that `shown` had.
void keep_fades(Controller& controller, const Controller& shown, Tick now);

/// Fades in from all that `shown` had, starting now.
void fade_from(Controller& controller, const Controller& shown, Fixed length, Tick now);

/// Makes the newest fade take its length in ticks of the clock, whatever the controller's speed.
void time_by_clock(Controller& controller, Tick elapsed, Fixed length);

}  // namespace tactus::detail
