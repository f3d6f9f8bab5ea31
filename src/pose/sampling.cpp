#include "pose/sampling.hpp"

namespace tactus::detail {
namespace {

void sample_wide(const WideTracks& tracks, const Moment& moment, std::int32_t* pose) {
  const std::size_t count = tracks.slots.size();
  for (std::size_t track = 0; track < count; ++track) {
    const std::int64_t from = tracks.keys[moment.frame * count + track];
    const std::int64_t to = tracks.keys[moment.next_frame * count + track];
    const std::int64_t value = from + (((to - from) * moment.fraction) >> share_bits);
    pose[tracks.slots[track]] = static_cast<std::int32_t>(value);
  }
}

}  // namespace

Moment find_moment(const ClipData& clip, Fixed position) {
  const std::vector<std::int64_t>& times = clip.frame_times;
  if (times.size() == 1) {
    return {};
  }
  const std::int64_t time = std::clamp<std::int64_t>(position.raw(), 0, times.back());

  // Characters are at unrelated times, so this search is written to need no branch on the data.
  std::size_t frame = 0;
  for (std::size_t candidates = times.size() - 1; candidates > 1; candidates -= candidates / 2) {
    frame += times[frame + candidates / 2] <= time ? candidates / 2 : 0;
  }
  return {frame, frame + 1, share_ratio(time - times[frame], times[frame + 1] - times[frame])};
}

void sample_clip(const Kernel& kernel, const RigData& rig, const ClipData& clip, Fixed position,
                 std::int32_t* pose) {
  const Moment moment = find_moment(clip, position);
  std::ranges::copy(rig.rest_pose, pose);
  for (const Constant& constant : clip.constants) {
    pose[constant.slot] = constant.value;
  }
  kernel.sample(clip.narrow, moment, pose);
  sample_wide(clip.wide, moment, pose);
}

}  // namespace tactus::detail
