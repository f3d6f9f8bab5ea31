#include "playback/blend/godot_motion.hpp"

#include "playback/graph/graph_data.hpp"

namespace tactus::detail {
namespace {

FineMotion move_between(const MotionCurves& curves, bool is_local, Fixed from, Fixed to) {
  const FineMotion start = motion_at(curves, from);
  const FineMotion end = motion_at(curves, to);
  FineMotion move = from_one_to(start, end);
  move.position = is_local ? -from_one_to(end, start).position : end.position - start.position;
  return move;
}

}  // namespace

FineMotion godot_move(const LibraryClip& clip, const GraphData& graph, const GraphNode& node,
                      const Playhead& playhead) {
  const MotionCurves& curves = clip.tracks->motion;
  const bool is_local = graph.is_root_motion_local;
  const Fixed to = playhead.position();
  Fixed from = to - playhead.rate;

  // The engine wraps at the end of the node's timeline, even if that is not the clip's, and by the
  // clip's own loop mode.
  const auto* animation = std::get_if<graph::GodotAnimation>(&node.kind);
  const bool has_timeline =
      animation != nullptr && animation->timeline_length != animation->clip_length;
  const Fixed end = has_timeline ? animation->timeline_length : clip.length;
  const bool is_forwards = playhead.rate >= 0;
  if ((is_forwards ? -from : from - end) > graph.tolerance) {
    Playhead lap{.loop = std::max(clip.tracks->loop, LoopMode::hold), .span = end};
    lap.move(from.raw());
    from = end != 0 ? lap.position() : 0;
  }
  FineMotion move;
  if ((is_forwards ? from - to : to - from) > graph.tolerance) {
    move = move_between(curves, is_local, from, is_forwards ? end : 0);
    from = is_forwards ? 0 : end;
  }
  fold_move(move_between(curves, is_local, from, to), 1, move);
  return move;
}

void fold_move(const FineMotion& move, Fixed weight, FineMotion& sum) {
  FineMotion turn{.rotation = move.rotation};
  if (weight != 1 && turn.rotation != no_turn) {
    turn.rotation = power(turn.rotation, weight);
  }
  sum = {sum.position + move.position * weight, followed_by(sum, turn).rotation,
         sum.scale + move.scale * weight};
}

}  // namespace tactus::detail
