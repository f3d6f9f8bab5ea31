#pragma once

#include <optional>
#include <string_view>

#include "tactus/math/fixed.hpp"
#include "tactus/pack/loop_mode.hpp"

namespace tactus {

/// A clip and how to play it. Times are in ticks. The call that takes a Cue keeps no pointer to it.
struct Cue {
  std::string_view clip;

  /// The clip's own, unless given.
  std::optional<LoopMode> loop;

  /// Clip ticks for each tick. It may be zero, or negative to play backwards.
  Fixed rate = 1;

  /// The position to start from. Unless given, it is the section's start, or its end if the clip
  /// plays backwards. One outside the section is wrapped or clamped, as the loop mode would.
  std::optional<Fixed> offset;

  /// The section to play, cut to fit the clip.
  Fixed begin = 0;
  std::optional<Fixed> end;

  /// The cross-fade from the clip before. Unless given, it is the controller's `transition`.
  std::optional<Fixed> blend;

  /// For a one-shot: the fade from the controllers below, when this one is showing nothing.
  Fixed fade_in = 0;

  /// The fade back to them when it stops. Unless given, it is the controller's `blend_out`.
  std::optional<Fixed> fade_out;
};

}  // namespace tactus
