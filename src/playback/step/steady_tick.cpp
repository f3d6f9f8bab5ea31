#include "playback/step/steady_tick.hpp"

#include "playback/state/packed_state.hpp"
#include "playback/step/event_emitter.hpp"
#include "tactus/math/compiler.hpp"

namespace tactus::detail {
namespace {

/// Each returns the ticks to the next event. `distance` is from the anchor to the tick before.
Tick run_any(const EventContext& context, const ControllerCore& controller, Playhead playhead,
             Wide distance, Fixed velocity) {
  const std::uint64_t seams = playhead.move(distance);
  EventEmitter(context, controller, playhead.clip, seams).travel(playhead, velocity);
  playhead.move(velocity.raw());
  return ticks_to_event(playhead, velocity, &context.library.clips[playhead.clip].key_times);
}

/// The commonest case: forwards, with no turn and at most one wrap. Values are raw.
Tick run_forwards(const EventContext& context, const ControllerCore& controller,
                  const Playhead& playhead, std::int64_t distance, std::int64_t velocity) {
  const EventTimes& times = context.library.clips[playhead.clip].key_times;
  const std::int64_t begin = playhead.begin.raw();
  const std::int64_t span = playhead.span.raw();
  const std::int64_t end = begin + span;
  const std::int64_t travelled = playhead.phase.raw() + distance;
  EventEmitter emitter(context, controller, playhead.clip,
                       static_cast<std::uint64_t>(travelled / span));

  const std::int64_t from = begin + travelled % span;
  std::int64_t to = from + velocity;
  std::uint32_t key = times.count_through(from);
  while (times[key] <= std::min(to, end)) {
    emitter.fire_key(key++);
  }
  if (to >= end) {
    emitter.fire_seam();
    to -= span;
    for (key = times.count_through(begin - 1); times[key] <= to; ++key) {
      emitter.fire_key(key);
    }
  }
  return (std::min(times[key], end) - to + velocity - 1) / velocity;
}

Tick run_steady_controller(const EventContext& context, const ControllerCore& controller,
                           const Playhead& playhead) {
  const Tick elapsed = context.tick - 1 - running_since(controller);
  const Fixed velocity = velocity_of(controller, playhead.rate);
  if (velocity == 0 || playhead.span == 0 || controller.play.finished || elapsed < 0) {
    return never;
  }
  constexpr Tick fits_64_bits = Tick{1} << 32;
  if (velocity > 0 && velocity <= playhead.span && playhead.phase < playhead.span &&
      playhead.loop != LoopMode::pingpong && elapsed < fits_64_bits) [[likely]] {
    return context.tick +
           run_forwards(context, controller, playhead, elapsed * velocity.raw(), velocity.raw());
  }
  return context.tick +
         run_any(context, controller, playhead, wide_multiply(elapsed, velocity.raw()), velocity);
}

}  // namespace

TACTUS_FLATTEN Tick run_steady_tick(const EventContext& context, const std::byte* packed) {
  Tick due = never;
  for_each_newest_entry(packed, [&](const ControllerCore& controller, const BlendEntry& entry) {
    due = std::min(due, run_steady_controller(context, controller, entry.playhead));
  });
  return std::max(due, context.tick + 1);
}

}  // namespace tactus::detail
