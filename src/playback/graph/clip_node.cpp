// The clock of a graph::Clip, which follows the same rules as a controller's.

#include "playback/graph/graph_stepper.hpp"

namespace tactus::detail {
namespace {

template <typename Fire>
void emit_if_heard(const NodeVisit& at, Fire fire) {
  if (GraphEvents* events = at.stepper.events(); events != nullptr && at.visit.regions != 0) {
    events->emit(at.index, at.stepper.clip(at.node).pass, at.visit.regions, fire);
  }
}

/// Returns the distance that gives root motion.
[[gnu::noinline]] Fixed seek_clip(const NodeVisit& at, ClipState& state, Playhead& playhead) {
  if (GraphEvents* events = at.stepper.events()) {
    events->release(at.index, state.pass);
  }
  ++state.pass;
  state.is_backwards = playhead.rate < 0;
  state.has_lapped =
      playhead.span != 0 && playhead.move((at.visit.time * playhead.rate).raw()) != 0;
  state.step = 0;
  emit_if_heard(at, [&](const EventEmitter& emitter) {
    if (at.stepper.is_reset(at.visit) && !playhead.repeats()) {
      emitter.start();
    }
    emitter.start_at(playhead);
  });
  at.stepper.note_change();
  return at.visit.moves_root ? playhead.phase - state.phase : 0;
}

/// Returns how far it went.
Fixed play_clip(const NodeVisit& at, ClipState& state, Playhead& playhead, Fixed distance) {
  playhead.phase = state.phase;
  if (distance == 0 || playhead.span == 0 || is_at_end(playhead, distance)) {
    return state.step = 0;
  }
  // Going back over the same keys makes new events.
  state.pass += std::exchange(state.is_backwards, distance < 0) != (distance < 0) ? 1U : 0U;
  const Playhead before = playhead;
  const std::uint64_t seams = playhead.move(distance.raw());
  emit_if_heard(at, [&](EventEmitter emitter) {
    emitter.travel(before, distance);
    if (is_at_end(playhead, distance)) {
      emitter.finish();
    }
  });
  state.pass += static_cast<std::uint32_t>(seams);
  state.has_lapped |= seams != 0;
  if (playhead.ends()) {
    at.stepper.note_change();
  }
  return state.step = playhead.ends() ? playhead.phase - before.phase : distance;
}

}  // namespace

ClipMove move_kind(const NodeVisit& at, Fixed distance) {
  ClipState& state = at.stepper.clip(at.node);
  Playhead playhead = at.node.clip.playhead;
  const Fixed step =
      at.visit.seeks ? seek_clip(at, state, playhead) : play_clip(at, state, playhead, distance);
  state.phase = playhead.phase;
  state.is_visited = true;
  state.is_heard = at.visit.regions != 0;

  const Fixed lap = playhead.span * (playhead.loop == LoopMode::pingpong ? 2 : 1);
  const Fixed position = state.is_backwards ? lap - playhead.phase : playhead.phase;
  const bool has_finished = !playhead.repeats() && position == lap;
  return {playhead.phase,
          step,
          {.length = lap,
           .position = position,
           .delta = abs(distance),
           .loops = playhead.repeats(),
           .reaches_end = has_finished || position < abs(state.step),
           .has_played = has_finished || state.has_lapped}};
}

}  // namespace tactus::detail
