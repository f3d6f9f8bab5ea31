#include "bake/engine_track.hpp"

namespace tactus::godot {

EngineTrack::EngineTrack(const gd::Animation& source, std::int64_t track, const gd::Node& root,
                         const gd::Node& top)
    : animation(source),
      index(track),
      type(source.track_get_type(track)),
      length(source.get_length()),
      loop(source.get_loop_mode()),
      path(TrackPath::parse(source.track_get_path(track).text())),
      interpolation(type == Type::bezier ? Interpolation::linear
                                         : source.track_get_interpolation_type(track)),
      update(type == Type::value ? source.value_track_get_update_mode(track) : Update::continuous),
      wraps(loop != gd::Animation::LoopMode::none && type != Type::bezier &&
            source.track_get_interpolation_loop_wrap(track)) {
  node = root.get_node_or_null(gd::NodePath(path.node));
  if (node) {
    // One spelling for each node, whichever player's track names it.
    path.node = path_between(top, node).value_or(path.node);
  }
  // The engine compares times this loosely.
  const double last_time = length + 1e-5 * std::max(length, 1.0);
  for (std::int64_t key = 0, count = source.track_get_key_count(track); key < count; ++key) {
    const double time = source.track_get_key_time(track, key);
    if (type == Type::bezier) {
      keys.push_back({time, source.bezier_track_get_key_value(track, key)});
    } else if (time <= last_time) {
      keys.push_back({time, source.track_get_key_value(track, key),
                      source.track_get_key_transition(track, key)});
    }
  }
}

gd::Variant EngineTrack::at(double seconds) const {
  switch (type) {
    case Type::position_3d:
      return animation.position_track_interpolate(index, seconds);
    case Type::rotation_3d:
      return animation.rotation_track_interpolate(index, seconds);
    case Type::scale_3d:
      return animation.scale_track_interpolate(index, seconds);
    case Type::blend_shape:
      return animation.blend_shape_track_interpolate(index, seconds);
    case Type::bezier:
      return animation.bezier_track_interpolate(index, seconds);
    default:
      return animation.value_track_interpolate(index, seconds);
  }
}

}  // namespace tactus::godot
