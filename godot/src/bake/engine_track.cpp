#include "bake/engine_track.hpp"

#include <algorithm>

#include "bake/engine_numbers.hpp"
#include "errors.hpp"

namespace tactus::godot {
namespace {

source::Handle to_handle(const gd::Vector2& handle) {
  return {static_cast<double>(handle.x), static_cast<double>(handle.y)};
}

bool is_past_the_end(double time, const EngineTrack& track) {
  return time > track.length + time_tolerance(track.length);
}

void read_keys(EngineTrack& track) {
  const gd::Animation& animation = track.animation;
  const std::int64_t index = track.index;
  const std::int64_t count = animation.track_get_key_count(index);
  track.keys.reserve(static_cast<std::size_t>(count));
  for (std::int64_t key = 0; key < count; ++key) {
    const double time = animation.track_get_key_time(index, key);
    if (track.type == EngineTrack::Type::bezier) {
      track.keys.push_back({time, animation.bezier_track_get_key_value(index, key)});
    } else if (!is_past_the_end(time, track)) {
      track.keys.push_back({time, animation.track_get_key_value(index, key),
                            animation.track_get_key_transition(index, key)});
    }
  }
}

void read_compressed_keys(EngineTrack& track) {
  const auto stored = track.animation.get("_compression").as<gd::Dictionary>();
  const std::vector bounds = stored.get("bounds").as<gd::Array>().items();
  const auto index = static_cast<std::size_t>(
      track.animation.get(words("tracks/", track.index, "/compressed_track")).as<std::int64_t>());
  const auto rate = stored.get("fps").as<double>();
  if (stored.get("format_version").as<std::int64_t>() != 1 || index >= bounds.size() || rate < 1) {
    refuse("an animation is compressed in a form that cannot be read; import it uncompressed");
  }
  const TrackCurve::Numbers box = numbers_of(bounds[index]);
  CompressedTrack compressed{CompressedTrack::Kind::vector,
                             index,
                             rate,
                             {box[0], box[1], box[2]},
                             {box[3], box[4], box[5]}};
  gd::Type type = gd::Vector3::type;
  if (track.type == EngineTrack::Type::rotation_3d) {
    compressed.kind = CompressedTrack::Kind::rotation;
    type = gd::Quaternion::type;
  } else if (track.type == EngineTrack::Type::blend_shape) {
    compressed.kind = CompressedTrack::Kind::blend_shape;
    type = gd::type_of<double>();
  }
  for (const gd::Variant& item : stored.get("pages").as<gd::Array>().items()) {
    const auto page = item.as<gd::Dictionary>();
    const auto bytes = page.get("data").as<gd::PackedByteArray>();
    const auto start = page.get("time_offset").as<double>();
    for (const TrackCurve::Key& key : or_refuse(unpack_keys(compressed, bytes.items(), start))) {
      if (!is_past_the_end(key.time, track)) {
        track.keys.push_back({key.time, value_of(type, key.numbers)});
      }
    }
  }
}

/// Of mixed types, the engine blends only integers with floats.
gd::Type blended_type_of(std::span<const EngineTrack::Key> keys) {
  constexpr gd::Type none = GDEXTENSION_VARIANT_TYPE_NIL;
  const gd::Type first = keys.empty() ? none : keys.front().value.type();
  const auto is_like_first = [&](const auto& key) { return key.value.type() == first; };
  const auto is_number = [](const EngineTrack::Key& key) {
    return key.value.is<double>() || key.value.is<std::int64_t>();
  };
  if (std::ranges::all_of(keys, is_like_first)) {
    return has_numbers(first) ? first : none;
  }
  return std::ranges::all_of(keys, is_number) ? gd::type_of<double>() : none;
}

TrackCurve::Kind curve_kind_of(const EngineTrack& track) {
  if (track.blended_type == gd::Quaternion::type) {
    return TrackCurve::Kind::rotation;
  }
  if (track.blended_type == gd::Basis::type || track.blended_type == gd::Transform3D::type) {
    return TrackCurve::Kind::basis;
  }
  const bool is_angle = track.blended_type == gd::type_of<double>() &&
                        track.interpolation >= EngineTrack::Interpolation::linear_angle;
  return is_angle ? TrackCurve::Kind::angle : TrackCurve::Kind::numbers;
}

TrackCurve::Interpolation curve_interpolation_of(const EngineTrack& track) {
  if (track.type == EngineTrack::Type::bezier) {
    return TrackCurve::Interpolation::bezier;
  }
  if (track.steps()) {
    return TrackCurve::Interpolation::nearest;
  }
  return track.is_cubic() ? TrackCurve::Interpolation::cubic : TrackCurve::Interpolation::linear;
}

TrackCurve::Ends curve_ends_of(const EngineTrack& track) {
  if (!track.wraps) {
    return TrackCurve::Ends::hold;
  }
  return track.loop == gd::Animation::LoopMode::pingpong ? TrackCurve::Ends::pingpong
                                                         : TrackCurve::Ends::loop;
}

TrackCurve curve_of(const EngineTrack& track) {
  TrackCurve curve{curve_kind_of(track), curve_interpolation_of(track), curve_ends_of(track),
                   track.length};
  for (const EngineTrack::Key& key : track.keys) {
    const std::int64_t index = std::ssize(curve.keys);
    TrackCurve::Key& added =
        curve.keys.emplace_back(TrackCurve::Key{key.time, numbers_of(key.value), key.transition});
    if (track.type == EngineTrack::Type::bezier) {
      added.in_handle =
          to_handle(track.animation.bezier_track_get_key_in_handle(track.index, index));
      added.out_handle =
          to_handle(track.animation.bezier_track_get_key_out_handle(track.index, index));
    }
  }
  return curve;
}

}  // namespace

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
  if (source.track_is_compressed(track)) {
    read_compressed_keys(*this);
  } else {
    read_keys(*this);
  }
  // A 3D track has one type, and may have a great many keys.
  blended_type =
      blended_type_of(std::span(keys).first(is_transform() && !keys.empty() ? 1 : keys.size()));
}

const TrackCurve& EngineTrack::curve() const {
  if (!curve_) {
    curve_ = curve_of(*this);
  }
  return *curve_;
}

gd::Variant EngineTrack::at(double seconds) const {
  if (sampler) {
    return sampler(*this, seconds);
  }
  if (steps() || blended_type == GDEXTENSION_VARIANT_TYPE_NIL) {
    return keys[curve().key_at(seconds)].value;
  }
  return value_of(blended_type, curve().at(seconds));
}

}  // namespace tactus::godot
