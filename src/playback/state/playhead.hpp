#pragma once

#include <cstdint>

#include "pack/tracks.hpp"
#include "playback/library/event_times.hpp"
#include "tactus/math/fixed.hpp"
#include "tactus/math/limits.hpp"
#include "tactus/pack/loop_mode.hpp"

namespace tactus::detail {

/// A place in a section of a clip, and the rule for moving on from it.
///
/// A loop's places run from the start up to the end, which lies just before the start: a playhead
/// wraps on reaching the end going forwards, and on leaving the start going backwards.
struct Playhead {
  std::uint32_t clip = none;
  LoopMode loop = LoopMode::once;
  Fixed begin;
  Fixed span;

  /// From `begin`: up to `span`, or below twice that for ping-pong, whose second half is the way
  /// back. If the span is zero, it counts on without bounds.
  Fixed phase;
  Fixed rate;

  [[nodiscard]] bool repeats() const { return loop >= LoopMode::loop && span != 0; }
  [[nodiscard]] bool ends() const {
    return span == 0 ? loop == LoopMode::once : loop <= LoopMode::hold;
  }

  /// In clip ticks.
  [[nodiscard]] Fixed position() const {
    return begin + (phase > span && repeats() ? span + span - phase : phase);
  }

  /// Whether a ping-pong would be in its second half after the least move.
  [[nodiscard]] bool is_returning(bool backwards) const {
    return loop == LoopMode::pingpong && (backwards ? phase > span || phase == 0 : phase >= span);
  }

  /// Goes to a position, clamped to the section, without changing a ping-pong's direction.
  void seek(Fixed target, bool backwards);

  /// The same, given the half of a ping-pong to be in. The span must not be zero.
  void place(Fixed target, bool returning);

  /// Moves by a raw Fixed distance of any size, and returns the wraps and turns on the way.
  std::uint64_t move(Wide distance) {
    // The commonest cases: within the lap, and on round a loop.
    const Wide reached = phase.raw() + distance;
    if (const auto near = static_cast<std::int64_t>(reached); near == reached && near > 0) {
      if (near < span.raw() && (loop != LoopMode::pingpong || phase < span)) {
        phase = Fixed::from_raw(near);
        return 0;
      }
      if (loop == LoopMode::loop && distance > 0 && span != 0) {
        phase = Fixed::from_raw(near % span.raw());
        return static_cast<std::uint64_t>(near / span.raw());
      }
    }
    return move_anyhow(distance);
  }

  std::uint64_t move_anyhow(Wide distance);
};

/// There and back, for a ping-pong.
inline Fixed lap_of(const Playhead& playhead) {
  return playhead.span * (playhead.loop == LoopMode::pingpong ? 2 : 1);
}

/// The shorter way round. A lap of zero is no loop.
inline Fixed gap_in_loop(Fixed from, Fixed to, Fixed lap) {
  const Fixed gap = to - from;
  return abs(gap) > lap / 2 ? gap + (gap > 0 ? -lap : lap) : gap;
}

/// Part of a move with no wrap or turn inside it: (from, to], in clip ticks.
struct Stretch {
  Fixed from;
  Fixed to;
  bool descends = false;

  /// After a wrap, and at the start of a play.
  bool includes_from = false;
  bool ends_at_seam = false;
};

/// From a playhead to the end that it is heading for.
inline Stretch stretch_ahead(const Playhead& playhead, bool backwards) {
  const bool descends = backwards != playhead.is_returning(backwards);
  return {playhead.position(), playhead.begin + (descends ? 0 : playhead.span), descends};
}

/// More than this in one walk are skipped. At the fastest rate, that takes a lap under one tick.
inline constexpr int max_seams_per_walk = 1024;

/// Visits the stretches of a move in order, and returns how far past an end it would have gone.
template <typename Visit>
Fixed walk(const Playhead& playhead, Fixed distance, Visit visit) {
  Fixed left = abs(distance);
  if (left == 0 || playhead.span == 0) {
    return playhead.ends() ? left : 0;
  }
  const bool wraps = playhead.loop == LoopMode::loop;
  Stretch stretch = stretch_ahead(playhead, distance < 0);
  for (int seams = 0;; ++seams) {
    if (seams == max_seams_per_walk) {
      left = left % (playhead.span + playhead.span);
    }
    const Fixed room = abs(stretch.to - stretch.from);
    if (left < room || (left == room && wraps && stretch.descends)) {
      stretch.to = stretch.descends ? stretch.from - left : stretch.from + left;
      stretch.ends_at_seam = false;
      visit(stretch);
      return 0;
    }
    left -= room;
    stretch.ends_at_seam = playhead.repeats();
    visit(stretch);
    if (!playhead.repeats()) {
      return left;
    }
    const Fixed other_end = playhead.begin + (stretch.descends ? playhead.span : 0);
    stretch = wraps ? Stretch{other_end, stretch.to, stretch.descends, true}
                    : Stretch{stretch.to, other_end, !stretch.descends, false};
  }
}

/// Visits the index of each key on a stretch, in the direction of travel.
template <typename Visit>
void for_each_key(const EventTimes& keys, const Stretch& stretch, Visit visit) {
  // A clip of no length can count on to the very end of Fixed.
  const std::int64_t from = std::clamp<Fixed>(stretch.from, -1, limits::tick).raw();
  const std::int64_t to = std::min<Fixed>(stretch.to, limits::tick).raw();
  std::uint32_t key =
      keys.count_through(stretch.includes_from == stretch.descends ? from : from - 1);
  while (stretch.descends && key > 0 && keys[key - 1] >= to) {
    visit(--key);
  }
  while (!stretch.descends && keys[key] <= to) {
    visit(key++);
  }
}

}  // namespace tactus::detail
