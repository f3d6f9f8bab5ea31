#include "pose/stack_blender.hpp"

#include "pack/pose_access.hpp"
#include "pose/kernel/sampler.hpp"

namespace tactus::detail {

StackBlender::StackBlender(const RigData& rig, const Kernel& kernel)
    : rig_(rig),
      kernel_(kernel),
      below_(rig.layout.slots()),
      stacked_(below_),
      sampled_(below_),
      under_part_(below_),
      spare_{below_, below_},
      shares_(rig.layout.lanes()),
      animated_(rig.layout.rows()) {}

void StackBlender::blend(const SampleData& sample, const JointAssets& assets, std::int32_t* pose) {
  sample_ = &sample;
  assets_ = &assets;
  const std::int32_t* rest = rig_.rest_pose.data();
  const std::span<const Part> resets = sample.library->data().reset_parts;
  bool written = has_joints(resets);
  if (written) {
    sample_parts(resets, false, rest, pose);
  }
  for (const EvaluatedLayer& stack : sample.stacks) {
    const auto shows = [&](const EvaluatedEntry& showing) {
      return has_joints(sample.parts_of(showing));
    };
    if (stack.controller->settings.weight == 0 ||
        std::ranges::none_of(sample.showings_of(stack), shows)) {
      continue;
    }
    if (written) {
      kernel_.normalize(rig_.layout, pose);
      kernel_.copy(rig_.layout, pose, below_.data());
    }
    apply_stack(stack, written ? below_.data() : rest, pose);
    written = true;
  }
  if (!written) {
    kernel_.copy(rig_.layout, rest, pose);
  }
}

bool StackBlender::has_joints(std::span<const Part> parts) const {
  return std::ranges::any_of(
      parts, [&](const Part& part) { return assets_->clips[part.clip] != nullptr; });
}

void StackBlender::sample_parts(std::span<const Part> parts, bool first_frames,
                                const std::int32_t* below, std::int32_t* pose) {
  bool written = false;
  for (const Part& part : parts) {
    const JointTracks* clip = assets_->clips[part.clip];
    if (clip == nullptr) {
      continue;
    }
    if (std::exchange(written, true)) {
      kernel_.copy(rig_.layout, pose, under_part_.data());
      below = under_part_.data();
    }
    sample_clip(rig_, kernel_, *clip, first_frames ? 0 : part.position, below, pose);
  }
  if (!written) {
    kernel_.copy(rig_.layout, below, pose);
  }
}

void StackBlender::sample_entry(std::span<const Part> parts, Mixing mixing,
                                const std::int32_t* base, std::int32_t* pose) {
  if (mixing != Mixing::add_motion) {
    sample_parts(parts, false, base, pose);
    return;
  }
  // Its motion on top of the rest pose, so that every entry has the same reference.
  std::int32_t* present = spare_[0].data();
  std::int32_t* first = spare_[1].data();
  sample_parts(parts, false, base, present);
  sample_parts(parts, true, base, first);
  kernel_.normalize(rig_.layout, first);
  kernel_.copy(rig_.layout, base, pose);
  kernel_.add(rig_.layout, {.uniform = share_one}, present, first, pose);
}

bool StackBlender::fade_entries(const EvaluatedLayer& stack, const std::int32_t* base,
                                std::int32_t* pose) {
  const Mixing mixing = stack.controller->settings.mixing;
  std::span<const EvaluatedEntry> showings = sample_->showings_of(stack);
  if (showings.front().progress == 1) {
    sample_entry(sample_->parts_of(showings.front()), mixing, base, pose);
    showings = showings.subspan(1);
  } else {
    kernel_.copy(rig_.layout, base, pose);
  }
  bool is_short = false;
  for (const EvaluatedEntry& showing : showings) {
    if (std::exchange(is_short, true)) {
      kernel_.normalize(rig_.layout, pose);
    }
    sample_entry(sample_->parts_of(showing), mixing, base, sampled_.data());
    fade_in(showing, pose);
  }
  return is_short;
}

void StackBlender::fade_in(const EvaluatedEntry& showing, std::int32_t* pose) {
  const Shares progress{.uniform = to_share(showing.progress.raw())};
  if (showing.release == showing.progress) {
    kernel_.mix(rig_.layout, progress, sampled_.data(), pose);
    return;
  }
  // Two fades, and each channel takes the one that applies to it.
  std::int32_t* released = spare_[0].data();
  kernel_.copy(rig_.layout, pose, released);
  kernel_.mix(rig_.layout, {.uniform = to_share(showing.release.raw())}, sampled_.data(), released);
  kernel_.mix(rig_.layout, progress, sampled_.data(), pose);

  std::ranges::fill(animated_, 0);
  for (const Part& part : sample_->parts_of(showing)) {
    if (const JointTracks* clip = assets_->clips[part.clip]) {
      std::ranges::transform(animated_, clip->animated, animated_.begin(),
                             std::bit_or<std::uint8_t>());
    }
  }
  kernel_.fill_unanimated(rig_.layout, animated_.data(), released, pose);
}

void StackBlender::apply_stack(const EvaluatedLayer& stack, const std::int32_t* below,
                               std::int32_t* pose) {
  const Settings& settings = stack.controller->settings;
  const bool adds = settings.mixing != Mixing::replace;
  if (!adds && settings.weight == 1 && settings.mask == none) {
    fade_entries(stack, below, pose);
    return;
  }
  const std::int32_t* rest = rig_.rest_pose.data();
  if (fade_entries(stack, adds ? rest : below, stacked_.data())) {
    kernel_.normalize(rig_.layout, stacked_.data());
  }
  Shares shares{.uniform = to_share(settings.weight.raw())};
  if (settings.mask != none) {
    const std::int32_t* mask = PoseAccess::values(*assets_->masks[settings.mask]);
    for (std::size_t lane = 0; lane < shares_.size(); ++lane) {
      shares_[lane] = to_share(settings.weight.raw() * mask[lane] / Fixed::raw_one);
    }
    shares.per_lane = shares_.data();
  }
  kernel_.copy(rig_.layout, below, pose);
  if (adds) {
    kernel_.add(rig_.layout, shares, stacked_.data(), rest, pose);
  } else {
    kernel_.mix(rig_.layout, shares, stacked_.data(), pose);
  }
}

}  // namespace tactus::detail
