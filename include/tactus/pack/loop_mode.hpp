#pragma once

#include <cstdint>

namespace tactus {

/// What a playhead does at the end of its clip.
enum class LoopMode : std::uint8_t {
  /// Finishes, and the controller moves on to its next clip or stops.
  once,

  /// Finishes, and stays on the last frame unless there is a next clip.
  hold,

  loop,
  pingpong,
};

}  // namespace tactus
