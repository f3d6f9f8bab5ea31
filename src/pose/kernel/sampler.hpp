#pragma once

#include <cstdint>

#include "pose/kernel/kernel.hpp"
#include "tactus/math/compiler.hpp"

namespace tactus::detail {

inline void sample_wide(const WideTracks& tracks, const Moment& moment, std::int32_t* pose) {
  const std::size_t count = tracks.slots.size();
  for (std::size_t track = 0; track < count; ++track) {
    const std::int64_t from = tracks.keys[moment.frame * count + track];
    const std::int64_t to = tracks.keys[moment.next_frame * count + track];
    const std::int64_t value = from + (((to - from) * moment.fine_fraction) >> fine_bits);
    pose[tracks.slots[track]] = static_cast<std::int32_t>(value);
  }
}

/// Writes a whole pose, taking from `below` what the clip does not animate.
inline void sample_clip(const RigData& rig, const Kernel& kernel, const JointTracks& clip,
                        Fixed position, const std::int32_t* below, std::int32_t* pose) {
  const Moment moment = clip.frames.find(position);
  kernel.copy(rig.layout, rig.rest_pose.data(), pose);
  TACTUS_UNROLL(4)
  for (const Constant& constant : clip.constants) {
    pose[constant.slot] = constant.value;
  }
  kernel.sample(clip.narrow, moment, pose);
  sample_wide(clip.wide, moment, pose);
  if (below != rig.rest_pose.data()) {
    kernel.fill_unanimated(rig.layout, clip.animated.data(), below, pose);
  }
}

}  // namespace tactus::detail
