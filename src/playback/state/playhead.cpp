#include "playback/state/playhead.hpp"

namespace tactus::detail {
namespace {

/// The divisor must be above zero.
Wide divide_down(Wide dividend, std::int64_t divisor) {
  if (dividend >= 0) {
    return dividend < divisor ? 0 : dividend / divisor;
  }
  return -((divisor - 1 - dividend) / divisor);
}

}  // namespace

void Playhead::seek(Fixed target, bool backwards) {
  if (span == 0) {
    phase = loop == LoopMode::once ? 0 : target;
    return;
  }
  place(target, is_returning(backwards));
}

void Playhead::place(Fixed target, bool returning) {
  phase = std::clamp<Fixed>(target - begin, 0, span);
  if (returning && phase != 0) {
    phase = span + span - phase;
  }
}

std::uint64_t Playhead::move_anyhow(Wide distance) {
  const Wide reached = phase.raw() + distance;
  const std::int64_t lap = span.raw();
  if (distance == 0 || !repeats()) {
    phase = Fixed::from_raw(saturate(ends() ? std::clamp<Wide>(reached, 0, lap) : reached));
    return 0;
  }
  const Wide laps = divide_down(reached, lap);
  Wide seams = wide_abs(laps);
  Wide within = reached - laps * lap;
  if (loop == LoopMode::pingpong) {
    // A turn counts on arrival, from either side.
    seams = distance > 0 ? laps - divide_down(phase.raw(), lap)
                         : divide_down(-reached, lap) - divide_down(-phase.raw(), lap);
    within += (laps & 1) * lap;
  }
  phase = Fixed::from_raw(saturate(within));
  return static_cast<std::uint64_t>(seams);
}

}  // namespace tactus::detail
