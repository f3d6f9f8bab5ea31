#include "bake/clock.hpp"

#include <algorithm>

namespace tactus {

Result<Fixed> event_tick(double seconds, int tick_rate) {
  return catch_input_error([&] { return detail::snapped_ticks(seconds, {tick_rate}); });
}

double detail::seconds_of(const source::Clip& clip) {
  if (clip.length) {
    return *clip.length;
  }
  double seconds = 0;
  const auto include = [&](const auto& keys) {
    for (const auto& key : keys) {
      seconds = std::max(seconds, key.time);
    }
  };
  for (const source::Track& track : clip.tracks) {
    seconds = std::max(seconds, track.times.back());
  }
  for (const source::PropertyTrack& track : clip.properties) {
    include(track.keys);
  }
  for (const source::NestedTrack& track : clip.nested) {
    include(track.keys);
  }
  for (const source::Bone& bone : clip.bedrock.bones) {
    include(bone.rotation);
    include(bone.position);
    include(bone.scale);
  }
  include(clip.events);
  include(clip.sounds);
  include(clip.root_motion.position.keys);
  include(clip.root_motion.rotation.keys);
  include(clip.root_motion.scale.keys);
  return seconds;
}

}  // namespace tactus
