#include "pose/joint_blender.hpp"

#include "pack/pose_access.hpp"
#include "pose/kernel/sampler.hpp"
#include "tactus/math/compiler.hpp"
#include "tactus/pose/local_pose.hpp"

namespace tactus::detail {

JointBlender::JointBlender(const RigData& rig, const Kernel& kernel)
    : rig_(rig),
      kernel_(kernel),
      spare_(rig.layout.slots()),
      reference_(spare_),
      shares_(rig.layout.lanes()),
      animated_(rig.layout.rows()),
      sampled_{.buffer = spare_},
      alike_{.buffer = spare_},
      sum_{.buffer = spare_} {
  // As deep as controllers go: a layer, a fade in it, and the two poses of a clip's own motion.
  levels_.assign(5, {.buffer = spare_});
}

TACTUS_FLATTEN const std::int32_t* JointBlender::run(const BlendPlan& plan, PoseUse use) {
  plan_ = &plan;
  top_ = 0;
  StackLevel& result = levels_[0];
  result.values = rig_.rest_pose.data();
  result.is_written = false;
  result.mixes = 0;
  interpret(plan, *this);

  // One mix at most halves a rotation's squared length.
  if (levels_[0].mixes > (use == PoseUse::exact ? 1 : 8)) {
    normalize(levels_[0]);
  }
  return levels_[0].values;
}

void JointBlender::operator()(const Push& push) {
  const std::int32_t* start = levels_[top_].start;
  if (push.start != Push::Start::sibling) {
    normalize(levels_[top_]);
    start = push.start == Push::Start::top ? levels_[top_].values : rig_.rest_pose.data();
  }
  if (push.reference != nullptr) {
    kernel_.copy(rig_.layout, PoseAccess::values(*push.reference), reference_.data());
    kernel_.normalize(rig_.layout, reference_.data());
    start = reference_.data();
  }
  if (++top_ == levels_.size()) {
    levels_.push_back({.buffer = spare_});
  }
  StackLevel& level = levels_[top_];
  level.start = level.values = start;
  level.is_written = false;
  level.mixes = 0;
}

void JointBlender::operator()(const SampleClip& sample) {
  const std::span<const ClipPart> parts = plan_->parts_of(sample);
  StackLevel& level = levels_[top_];
  level.parts = parts;
  normalize(level);
  if (sample.mixing == Mixing::add_motion) {
    add_motion(parts);
    return;
  }
  for (const ClipPart& part : parts) {
    lay_over(part, part.position, level);
  }
}

void JointBlender::operator()(const Replace& /*replace*/) {
  StackLevel& above = levels_[top_--];
  StackLevel& level = levels_[top_];
  if (above.values == above.buffer.data()) {
    move_pose(above, level);
  }
}

void JointBlender::operator()(const Mix& mix) {
  const StackLevel& above = pop();
  kernel_.mix(rig_.layout, shares_of(mix.weight), above.values, open(levels_[top_]));
  ++levels_[top_].mixes;
}

void JointBlender::operator()(const Add& add) {
  const StackLevel& above = pop();
  kernel_.add(rig_.layout, shares_of(add.weight), above.values, above.start, open(levels_[top_]));
  ++levels_[top_].mixes;
}

void JointBlender::operator()(const CrossFade& fade) {
  const StackLevel& above = pop();
  StackLevel& level = levels_[top_];
  if (level.mixes != 0) {
    normalize(level);
  }
  std::int32_t* pose = open(level);
  level.mixes = 1;
  if (fade.release == fade.progress) {
    kernel_.mix(rig_.layout, shares_of({fade.progress}), above.values, pose);
    return;
  }
  // Two fades, and each channel takes the one that applies to it.
  kernel_.copy(rig_.layout, pose, spare_.data());
  kernel_.mix(rig_.layout, shares_of({fade.release}), above.values, spare_.data());
  kernel_.mix(rig_.layout, shares_of({fade.progress}), above.values, pose);
  std::ranges::fill(animated_, 0);
  for (const ClipPart& part : above.parts) {
    if (part.joints != nullptr) {
      std::ranges::transform(animated_, part.joints->animated, animated_.begin(),
                             std::bit_or<std::uint8_t>());
    }
  }
  kernel_.fill_unanimated(rig_.layout, animated_.data(), spare_.data(), pose);
}

void JointBlender::move_pose(StackLevel& from, StackLevel& to) {
  to.buffer.swap(from.buffer);
  to.values = from.values;
  to.is_written = from.is_written;
  to.mixes = from.mixes;
}

std::int32_t* JointBlender::open(StackLevel& level) const {
  if (level.values != level.buffer.data()) {
    kernel_.copy(rig_.layout, level.values, level.buffer.data());
    level.values = level.buffer.data();
  }
  level.is_written = true;
  return level.buffer.data();
}

void JointBlender::normalize(StackLevel& level) const {
  if (std::exchange(level.is_written, false)) {
    kernel_.normalize(rig_.layout, level.buffer.data());
    level.mixes = 0;
  }
}

const JointBlender::StackLevel& JointBlender::pop() {
  StackLevel& level = levels_[top_--];
  if (level.mixes != 0) {
    normalize(level);
  }
  return level;
}

void JointBlender::lay_over(const ClipPart& part, Fixed position, StackLevel& level) {
  if (part.joints == nullptr) {
    return;
  }
  if (level.values == level.buffer.data()) {
    level.buffer.swap(spare_);
  }
  sample_clip(rig_, kernel_, *part.joints, position, level.values, level.buffer.data());
  level.values = level.buffer.data();
  level.is_written = true;
}

/// Their motion goes on top of the rest pose, so that all the clips of a layer have one reference.
TACTUS_NOINLINE void JointBlender::add_motion(std::span<const ClipPart> parts) {
  const std::size_t own = top_;
  (*this)(Push{Push::Start::sibling});
  (*this)(Push{Push::Start::sibling});
  top_ = own;
  StackLevel& present = levels_[own + 1];
  StackLevel& first = levels_[own + 2];
  for (const ClipPart& part : parts) {
    lay_over(part, part.position, present);
    lay_over(part, 0, first);
  }
  kernel_.normalize(rig_.layout, open(first));
  kernel_.add(rig_.layout, {.uniform = share_one}, present.values, first.values,
              open(levels_[own]));
}

Shares JointBlender::shares_of(const Weight& weight) {
  const auto to_share = [](std::int64_t raw) {
    return static_cast<std::int32_t>(raw / (Fixed::raw_one / share_one));
  };
  if (weight.mask == nullptr) {
    return {.uniform = to_share(weight.amount.raw())};
  }
  for (std::size_t lane = 0; lane < shares_.size(); ++lane) {
    shares_[lane] = to_share(weight.raw_at(lane));
  }
  return {.per_lane = shares_.data()};
}

}  // namespace tactus::detail
