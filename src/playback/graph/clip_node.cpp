// The clock of a graph::Clip, which follows the same rules as a controller's.

#include "playback/graph/graph_stepper.hpp"
#include "playback/nodes/node_driver.hpp"
#include "tactus/math/compiler.hpp"

namespace tactus::detail {
namespace {

template <typename Fire>
void emit_if_heard(const NodeVisit& at, Fire fire) {
  if (GraphEvents* events = at.stepper.events(); events != nullptr && at.visit.regions != 0) {
    events->emit(at.index, at.stepper.clip(at.node).pass, at.visit.regions, fire);
  }
}

/// Returns the distance that gives root motion.
TACTUS_NOINLINE Fixed seek_clip(const NodeVisit& at, ClipState& state, Playhead& playhead) {
  if (GraphEvents* events = at.stepper.events()) {
    events->release(at.index, state.pass);
  }
  ++state.pass;
  state.is_backwards = playhead.rate < 0;
  state.has_lapped =
      at.node.clip.can_move() && playhead.move((at.visit.time * playhead.rate).raw()) != 0;
  state.step = 0;
  emit_if_heard(at, [&](const EventEmitter& emitter) {
    if (at.stepper.is_reset(at.visit) && !playhead.repeats() && !at.node.clip.has_members) {
      emitter.start();
    }
    // A scripted clip may have a delay to wait for.
    if (!at.node.clip.is_scripted) {
      emitter.start_at(playhead);
    }
  });
  at.stepper.note_change();
  return at.visit.moves_root ? playhead.phase - state.phase : 0;
}

/// Returns how far it went.
Fixed play_clip(const NodeVisit& at, ClipState& state, Playhead& playhead, Fixed distance) {
  playhead.phase = state.phase;
  if (distance == 0 || !at.node.clip.can_move() || is_at_end(playhead, distance)) {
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

/// Returns how far it went. Molang decides that, so a step that is only being tried goes nowhere.
TACTUS_NOINLINE Fixed play_scripted(const NodeVisit& at, ClipState& state, Playhead& playhead,
                                    Fixed distance) {
  // Its members have one clock each, so restarting them would move a copy that is fading out.
  const bool must_go_on =
      at.node.clip.has_members &&
      std::ranges::count(at.stepper.run().outgoing, at.index, &ShownNode::node) != 0;
  const bool starts = (at.visit.seeks && !must_go_on) || state.pass == 0;
  if (starts) {
    seek_clip(at, state, playhead);
  } else {
    playhead.phase = state.phase;
  }
  at.stepper.note_change();
  const GraphOwner* owner = at.stepper.owner();
  if (owner == nullptr) {
    return 0;
  }
  const Playhead before = playhead;
  const ScriptedVisit visit{.controller = owner->controller,
                            .entry = at.stepper.run().entry,
                            .node = at.index,
                            .clip = at.node.clip,
                            .time = at.visit.seeks ? 0 : distance,
                            .starts = starts,
                            .fires = at.stepper.events() != nullptr && at.visit.regions != 0};
  state.has_lapped = at.stepper.library().nodes->step_node(owner->step, visit, playhead);
  if (!is_at_end(before, distance) && is_at_end(playhead, distance)) {
    emit_if_heard(at, [](const EventEmitter& emitter) { emitter.finish(); });
  }
  return gap_in_loop(before.phase, playhead.phase, playhead.repeats() ? lap_of(playhead) : 0);
}

}  // namespace

ClipMove move_kind(const NodeVisit& at, Fixed distance) {
  ClipState& state = at.stepper.clip(at.node);
  Playhead playhead = at.node.clip.playhead;
  Fixed step;
  if (at.node.clip.is_scripted) {
    step = play_scripted(at, state, playhead, distance);
  } else {
    step =
        at.visit.seeks ? seek_clip(at, state, playhead) : play_clip(at, state, playhead, distance);
  }
  state.phase = playhead.phase;
  state.is_visited = true;
  state.is_heard = at.visit.regions != 0;

  const Fixed lap = lap_of(playhead);
  const Fixed position = state.is_backwards ? lap - playhead.phase : playhead.phase;
  const bool has_finished = at.node.clip.has_members
                                ? state.has_lapped
                                : !playhead.repeats() && (position == lap || lap == 0);
  return {playhead.phase,
          step,
          {.length = lap,
           .position = position,
           .delta = abs(distance),
           .loops = playhead.repeats(),
           .reaches_end = has_finished || position < abs(state.step),
           .has_played = has_finished || state.has_lapped,
           .is_endless = at.node.clip.has_members && !has_finished}};
}

}  // namespace tactus::detail
