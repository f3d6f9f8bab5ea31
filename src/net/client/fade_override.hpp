#pragma once

#include "playback/state/state.hpp"

// Gives a controller other fades than the server's, for drawing. Its newest clip keeps its place.
namespace tactus::detail {

/// Whether both are in the same play or the same stop, wherever they have got to in it.
bool is_same_play(const Controller& a, const Controller& b);

/// Whether their newest clips are in the same place, too.
bool is_in_step(const Controller& a, const Controller& b, Tick now);

/// Whether anything is still fading in it.
bool is_fading(const Controller& controller, Tick now);

/// Goes on with the fades that `shown` had.
void keep_fades(Controller& controller, const Controller& shown, Tick now);

/// Fades in from all that `shown` had, starting now.
void fade_from(Controller& controller, const Controller& shown, Fixed length, Tick now);

}  // namespace tactus::detail
