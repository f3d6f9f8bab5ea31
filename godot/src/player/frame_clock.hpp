#pragma once

#include <algorithm>
#include <cmath>

#include "bind/engine.hpp"
#include "tactus/math/real.hpp"

namespace tactus::godot {

/// Turns physics frames into whole ticks, at the pace of Engine.time_scale. The part of a tick that
/// is left over is only drawn, so no float reaches the state.
class FrameClock {
 public:
  /// Returns the ticks of the next physics frame. A clock that is shared with a peer is not scaled.
  Tick take_frame(bool is_shared) {
    const double scale = is_shared ? 1 : gd::Engine::singleton().get_time_scale();
    if (scale == 1) {
      *this = {};
      return 1;
    }
    // The margin lets ten tenths make a tick.
    constexpr double margin = 1e-9;
    constexpr double fastest = 1024;
    scale_ = scale > 0 ? std::min(scale, fastest) : 0;
    const double ticks = std::floor(left_over_ + scale_ + margin);
    left_over_ = std::max(left_over_ + scale_ - ticks, 0.0);
    return static_cast<Tick>(ticks);
  }

  /// Whether the last frame ended between two ticks.
  [[nodiscard]] bool is_between_ticks() const { return left_over_ != 0; }

  /// The ticks from the present one to a share of the way through the last physics frame.
  [[nodiscard]] Fixed ahead(double share = 1) const {
    return to_fixed(left_over_ - scale_ * (1 - share));
  }

 private:
  double scale_ = 1;
  double left_over_ = 0;
};

}  // namespace tactus::godot
