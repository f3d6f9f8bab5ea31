#include "bake/motion_tracks.hpp"

#include <algorithm>
#include <iterator>

#include "bake/bone_tracks.hpp"
#include "bake/property_tracks.hpp"
#include "errors.hpp"
#include "tactus/import/godot.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::godot {
namespace {

using source::PropertyTrack;

/// For "Body:position:x", the node is "position" and the member "x".
TrackPath motion_channel_of(const EngineTrack& track) {
  TrackPath channel = TrackPath::parse(TrackPath::parse(property_path_of(track)).member);
  channel.node = channel.node == "quaternion" ? "rotation" : channel.node;
  return channel;
}

/// For a vector with a track for each axis, as Bezier curves have.
PropertyTrack join_axes(const std::vector<const EngineTrack*>& tracks, int tick_rate) {
  const Curve curve = [&](double seconds) {
    source::Vector vector{};
    for (const EngineTrack* track : tracks) {
      const std::size_t axis = std::string_view("xyz").find(motion_channel_of(*track).member);
      if (axis >= vector.size() || motion_channel_of(*track).member.empty()) {
        refuse("give it either one track, or one for each axis");
      }
      if (track->blended_type != gd::type_of<double>() &&
          track->blended_type != gd::type_of<std::int64_t>()) {
        refuse("the keys of an axis must be numbers");
      }
      vector[axis] = track->at(seconds).as<double>();
    }
    return vector;
  };
  std::vector<const TrackCurve*> axes(tracks.size());
  std::ranges::transform(tracks, axes.begin(),
                         [](const EngineTrack* track) { return &track->curve(); });
  return {.keys = resample(curve, axes, 0, tick_rate)};
}

PropertyTrack to_channel(std::span<const EngineTrack* const> all, const std::string& name,
                         int tick_rate) {
  std::vector<const EngineTrack*> tracks;
  std::ranges::copy_if(all, std::back_inserter(tracks), [&](const EngineTrack* track) {
    return motion_channel_of(*track).node == name;
  });
  if (tracks.empty()) {
    return {};
  }
  const EngineTrack& first = *tracks.front();
  const bool is_whole = tracks.size() == 1 && motion_channel_of(first).member.empty();
  PropertyTrack track = within("the root's " + name, [&] {
    return is_whole ? to_simple_track(first, tick_rate) : join_axes(tracks, tick_rate);
  });
  track.update = PropertyTrack::Update::continuous;
  track.interpolation =
      first.steps() && is_whole ? PropertyTrack::Interpolation::nearest : track.interpolation;
  const double scale = motion_scale_of(first);
  for (source::PropertyKey& key : track.keys) {
    auto* vector = std::get_if<source::Vector>(&key.value);
    if (vector != nullptr && name == "rotation") {
      refuse("the root's rotation is in Euler angles; use a 3D rotation track");
    }
    if (vector != nullptr) {
      *vector = source::scaled(*vector, scale);
    }
  }
  return track;
}

void measure_from_first_key(PropertyTrack& rotation) {
  const source::Value first = rotation.keys.front().value;
  for (source::PropertyKey& key : rotation.keys) {
    if (auto* turn = std::get_if<source::Quaternion>(&key.value)) {
      turn->xyzw =
          source::compose(turn->xyzw, source::conjugate(std::get<source::Quaternion>(first).xyzw));
    } else if (auto* angle = std::get_if<double>(&key.value)) {
      *angle -= std::get<double>(first);
    }
  }
}

}  // namespace

bool is_root_motion(const EngineTrack& track, const TrackPath& root) {
  if (track.is_transform()) {
    return track.path == root;
  }
  const std::string channel = motion_channel_of(track).node;
  const bool has_values =
      track.type == EngineTrack::Type::value || track.type == EngineTrack::Type::bezier;
  return has_values && track.path.node == root.node &&
         (root.member.empty() || root.member == "position") &&
         (channel == "position" || channel == "rotation" || channel == "scale");
}

source::RootMotion to_root_motion(std::span<const EngineTrack* const> tracks, bool is_local,
                                  int tick_rate) {
  source::RootMotion motion{to_channel(tracks, "position", tick_rate),
                            to_channel(tracks, "rotation", tick_rate),
                            to_channel(tracks, "scale", tick_rate)};
  if (!is_local && !motion.rotation.keys.empty()) {
    measure_from_first_key(motion.rotation);
  }
  return motion;
}

}  // namespace tactus::godot
