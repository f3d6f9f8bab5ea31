#include "bake/budget.hpp"

#include <algorithm>

#include "math/text.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {

BakeBudget::BakeBudget(const source::Model& model, std::span<const ClipCurves> clips,
                       const BakeOptions& options)
    : options_(options), samples_per_frame_(model.joints.size() + model.morphs.size()) {
  for (const ClipCurves& clip : clips) {
    const std::size_t frames = clip.corners().size();
    within("clip " + quote(clip.name()), [&] { add_frames(frames, frames); });
    total_ += passes * frames;
  }
  max_samples_ = limits::free_samples + limits::samples_per_key_sample * samples_;
}

void BakeBudget::add_frame(std::size_t frame_count) {
  add_frames(1, frame_count);
  if (samples_ > max_samples_) {
    refuse("its curves bend too wildly for so few keys; add keys, or raise the tolerance");
  }
}

void BakeBudget::add_frames(std::size_t added, std::size_t frame_count) {
  const std::size_t max_frames =
      std::min(limits::frames_per_clip, limits::samples_per_clip / samples_per_frame_);
  if (frame_count > max_frames) {
    refuse("it needs more than ", max_frames,
           " frames, the limit for this rig; split it, or raise the tolerance");
  }
  samples_ += added * samples_per_frame_;
  if (samples_ > limits::samples_per_bake) {
    refuse("the clips together need more than ", limits::samples_per_bake / samples_per_frame_,
           " frames, the limit for this rig; bake them into several packs");
  }
}

void BakeBudget::report(const ClipCurves& clip, Instant instant) {
  if (!options_.on_progress) {
    return;
  }
  const std::span<const Instant> corners = clip.corners();
  const auto next = std::ranges::upper_bound(corners, instant);
  auto passed = static_cast<double>(finished_) + static_cast<double>(next - corners.begin());
  if (next != corners.end()) {
    passed += static_cast<double>(instant - *(next - 1)) / static_cast<double>(*next - *(next - 1));
  }
  // A pass that is tried again must not move progress backwards.
  reported_ = std::max(reported_, passed / static_cast<double>(total_));
  options_.on_progress(clip.name(), reported_);
}

void BakeBudget::finish_pass(const ClipCurves& clip) {
  report(clip, clip.corners().back());
  finished_ += clip.corners().size();
}

}  // namespace tactus::detail
