#pragma once

#include "bind/engine.hpp"
#include "errors.hpp"
#include "tactus/pack/loop_mode.hpp"

namespace tactus::godot {

/// An animation that does not loop stays on its last frame.
inline LoopMode to_loop_mode(gd::Animation::LoopMode mode) {
  switch (mode) {
    case gd::Animation::LoopMode::none:
      return LoopMode::hold;
    case gd::Animation::LoopMode::linear:
      return LoopMode::loop;
    case gd::Animation::LoopMode::pingpong:
      return LoopMode::pingpong;
  }
  refuse(static_cast<std::int64_t>(mode), " is not an Animation.LoopMode");
}

inline gd::Animation::LoopMode to_engine(LoopMode mode) {
  if (mode == LoopMode::loop) {
    return gd::Animation::LoopMode::linear;
  }
  return mode == LoopMode::pingpong ? gd::Animation::LoopMode::pingpong
                                    : gd::Animation::LoopMode::none;
}

}  // namespace tactus::godot
