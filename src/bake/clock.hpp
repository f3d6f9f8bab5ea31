#pragma once

#include <cmath>

#include "tactus/bake/bake.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/limits.hpp"
#include "tactus/math/real.hpp"

// From a source's seconds to ticks.
namespace tactus::detail {

/// Without this, a third of the keys written with four decimals would come a tick late.
inline double snapped(double ticks) {
  constexpr double reach = 0.01;
  const double whole = std::round(ticks);
  return std::abs(ticks - whole) <= reach ? whole : ticks;
}

inline double ticks_of(double seconds, bool snaps, const BakeOptions& options) {
  const double ticks = seconds * options.tick_rate;
  if (std::abs(ticks) > limits::ticks_per_clip - 1) {
    refuse("it has a key at ", seconds, " s; the limit is ", limits::ticks_per_clip, " ticks");
  }
  return snaps || options.snap_all_keys ? snapped(ticks) : ticks;
}

/// For events, steps and lengths.
inline Fixed snapped_ticks(double seconds, const BakeOptions& options) {
  return to_fixed(ticks_of(seconds, true, options));
}

/// The clip's own length, or else the time of its last key of any kind.
double seconds_of(const source::Clip& clip);

}  // namespace tactus::detail
