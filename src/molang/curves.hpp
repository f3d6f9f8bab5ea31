#pragma once

#include "molang/arithmetic.hpp"
#include "tactus/math/easing.hpp"

// The easing curves of `math.ease_*` and of GeckoLib's keys. Neither clamps its input.
namespace tactus::molang {

/// Penner's curves, as the game has them.
Number game_ease(Easing curve, EaseEnd end, Number t);

/// `strength` is the key's `easingArgs[0]`, for back, elastic and bounce.
Number geckolib_ease(Easing curve, EaseEnd end, Number strength, Number t);

}  // namespace tactus::molang
