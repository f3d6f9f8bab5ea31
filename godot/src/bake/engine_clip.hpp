#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "bake/engine_track.hpp"
#include "tactus/source/tracks.hpp"

namespace tactus::godot {

/// An animation of the source, or one of another player that an animation playback track plays.
struct EngineClip {
  std::string name;
  gd::Animation animation;

  /// Without those that are empty or turned off, and without playback tracks.
  std::vector<EngineTrack> tracks;
  std::vector<source::NestedTrack> nested;

  /// Whether it is only the animation's first frame, which is what stopping a player shows.
  bool is_still = false;
};

struct Marker {
  std::string name;
  double time = 0;
};

std::vector<Marker> markers_of(const gd::Animation& animation);

/// Told the clip, the track and the cause.
using ProblemHandler =
    std::function<void(const std::string&, const EngineTrack&, const std::string&)>;

/// Each animation, followed by all that it nests.
std::deque<EngineClip> read_clips(const gd::AnimationMixer& player, const ProblemHandler& report);

}  // namespace tactus::godot
