// The joints of a graph's clips: averaged by our rules, or folded by Godot's.

#include "playback/graph/graph_data.hpp"
#include "pose/joint_blender.hpp"

namespace tactus::detail {
namespace {

constexpr std::int32_t raw_one = Fixed::raw_one;
constexpr std::int32_t raw_per_share = raw_one / share_one;

/// Both are raw Fixed values from 0 to 2, so this fits 32 bits.
std::int32_t share_in(std::int32_t part, std::int32_t whole) {
  const auto scaled = static_cast<std::uint32_t>(std::min(part, 2 * raw_one - 1)) * share_one;
  return part > 0 ? static_cast<std::int32_t>(scaled / static_cast<std::uint32_t>(whole)) : 0;
}

}  // namespace

void JointBlender::operator()(const BlendClips& blend) {
  const std::span<const GraphClip> clips = plan_->clips_of(blend);
  StackLevel& level = levels_[top_];
  if (clips.empty()) {
    level.parts = {};
  } else {
    level.parts = {plan_->parts.begin() + clips.front().first_part,
                   plan_->parts.begin() + clips.back().first_part + clips.back().part_count};
  }
  if (blend.graph->follows_godot()) {
    fold_clips(clips, blend.graph->rules == Graph::Rules::godot_normalized);
    return;
  }
  normalize(level);
  average_clips(clips);
  for (const GraphClip& clip : clips) {
    if (clip.is_added) {
      spread_weight(clip.factor, clip.weight);
      fold_clip(clip, clip.factor == none, largest_weight(clip));
    }
  }
}

const std::int32_t* JointBlender::sample(const GraphClip& clip, const std::int32_t* below) {
  sampled_.values = below;
  for (const ClipPart& part : plan_->parts_of(clip)) {
    lay_over(part, part.position, sampled_);
  }
  return sampled_.values;
}

void JointBlender::spread_weight(std::uint32_t factor, Fixed weight) {
  std::ranges::fill(weights_, static_cast<std::int32_t>(weight.raw()));
  for (; factor != none; factor = plan_->factors[factor].outer) {
    const MaskFactor& mask = plan_->factors[factor];
    const std::int64_t outside = mask.outside.raw();
    const std::int64_t rise = mask.inside.raw() - outside;
    for (std::size_t lane = 0; lane < weights_.size(); ++lane) {
      constexpr std::int64_t most = std::int64_t{limits::graph_weight} * raw_one;
      const std::int64_t here = outside + (rise * mask.lanes[lane] >> Fixed::fraction_bits);
      weights_[lane] = static_cast<std::int32_t>(
          std::clamp(weights_[lane] * here >> Fixed::fraction_bits, -most, most));
    }
  }
}

// Each clip is mixed in by its share of the weight so far, with no normalising between. That is a
// weighted sum, so it does not jump when clips come, go or change places.
void JointBlender::average_clips(std::span<const GraphClip> clips) {
  StackLevel& level = levels_[top_];
  const GraphClip* first = nullptr;
  bool is_uniform = true;
  std::int32_t total = 0;
  for (const GraphClip& clip : clips) {
    const auto weight = static_cast<std::int32_t>(std::min<Fixed>(clip.weight, 1).raw());
    if (clip.is_added || weight <= 0) {
      continue;
    }
    const std::int32_t* pose = sample(clip, level.values);
    if (first == nullptr) {
      first = &clip;
      total = weight;
      sum_.values = pose;
      sum_.buffer.swap(sampled_.buffer);
      sum_.mixes = 0;
      continue;
    }
    // So long as their masks are the same, those cancel out.
    if (is_uniform && clip.factor != first->factor) {
      is_uniform = false;
      spread_weight(first->factor, Fixed::from_raw(total));
      totals_.swap(weights_);
    }
    Shares shares{.per_lane = shares_.data()};
    if (is_uniform) {
      shares = {.uniform = share_in(weight, total += weight)};
    } else {
      spread_weight(clip.factor, Fixed::from_raw(weight));
      for (std::size_t lane = 0; lane < shares_.size(); ++lane) {
        totals_[lane] = std::max(totals_[lane], 0) + std::max(weights_[lane], 0);
        shares_[lane] = share_in(weights_[lane], totals_[lane]);
      }
    }
    kernel_.mix(rig_.layout, shares, pose, open(sum_));
    ++sum_.mixes;
  }
  if (first == nullptr) {
    return;
  }
  if (is_uniform && (first->factor != none || total < whole_graph_weight.raw())) {
    is_uniform = false;
    spread_weight(first->factor, Fixed::from_raw(total));
    totals_.swap(weights_);
  }
  // What the clips leave goes to the pose that was there.
  if (!is_uniform && !totals_.empty() && std::ranges::min(totals_) < whole_graph_weight.raw()) {
    std::ranges::transform(totals_, shares_.begin(), [](std::int32_t sum) {
      return sum < whole_graph_weight.raw() ? (raw_one - std::max(sum, 0)) / raw_per_share : 0;
    });
    kernel_.mix(rig_.layout, {.per_lane = shares_.data()}, level.values, open(sum_));
    ++sum_.mixes;
  }
  if (sum_.values != level.values) {
    level.buffer.swap(sum_.buffer);
    level.values = sum_.values;
    level.is_written = true;
    level.mixes = sum_.mixes;
  }
}

// It must not depend on the joints, since hit shapes pose only some and need the same bits.
Fixed JointBlender::largest_weight(const GraphClip& clip) const {
  Fixed largest = abs(clip.weight);
  for (std::uint32_t factor = clip.factor; factor != none; factor = plan_->factors[factor].outer) {
    const MaskFactor& mask = plan_->factors[factor];
    largest = times_weight(largest, std::max(abs(mask.inside), abs(mask.outside)));
  }
  return largest;
}

bool JointBlender::may_subtract(const GraphClip& clip) const {
  bool is_negative = clip.weight < 0;
  for (std::uint32_t factor = clip.factor; factor != none; factor = plan_->factors[factor].outer) {
    is_negative |= plan_->factors[factor].inside < 0;
  }
  return is_negative;
}

void JointBlender::fold_clip(const GraphClip& clip, bool is_uniform, Fixed largest) {
  if (largest.raw() < raw_per_share) {
    return;
  }
  // A weight beyond 1 is several turns about one axis.
  const auto passes = static_cast<std::int32_t>(ceil(largest));
  for (std::size_t lane = 0; lane < (is_uniform ? 1 : shares_.size()); ++lane) {
    shares_[lane] = (passes == 1 ? weights_[lane] : weights_[lane] / passes) / raw_per_share;
  }
  const Shares shares{shares_[0], is_uniform ? nullptr : shares_.data()};
  const std::int32_t* rest = rig_.rest_pose.data();
  const std::int32_t* pose = sample(clip, rest);
  StackLevel& level = levels_[top_];
  for (std::int32_t pass = 0; pass < passes; ++pass) {
    if (level.mixes > 2) {
      normalize(level);
    }
    kernel_.fold(rig_.layout, shares, pose, rest, open(level));
    ++level.mixes;
  }
}

bool JointBlender::animates(const GraphClip& clip, std::size_t lane) const {
  const std::size_t joints = rig_.layout.blocks * row_width;
  return std::ranges::any_of(plan_->parts_of(clip), [&](const ClipPart& part) {
    const auto has = [&](std::size_t row) { return part.joints->animates(joint_slot(lane, row)); };
    return part.joints != nullptr &&
           (lane >= joints ? part.joints->animates(rig_.layout.morph_slot(lane - joints))
                           : has(rotation_row) || has(translation_row) || has(scale_row));
  });
}

void JointBlender::fold_clips(std::span<const GraphClip> clips, bool normalizes) {
  StackLevel& level = levels_[top_];
  level.values = rig_.rest_pose.data();
  level.is_written = false;
  level.mixes = 0;
  std::ranges::fill(totals_, 0);
  for (const GraphClip& clip : normalizes ? clips : clips.first(0)) {
    spread_weight(clip.factor, clip.weight);
    for (std::size_t lane = 0; lane < totals_.size(); ++lane) {
      totals_[lane] = std::clamp(totals_[lane] + (animates(clip, lane) ? weights_[lane] : 0),
                                 -value_limit, value_limit);
    }
  }
  const auto subtracts = [&](const GraphClip& clip) { return may_subtract(clip); };
  const Fixed largest_share =
      normalizes && std::ranges::any_of(clips, subtracts) ? limits::graph_weight : 1;
  for (const GraphClip& clip : clips) {
    spread_weight(clip.factor, clip.weight);
    for (std::size_t lane = 0; normalizes && lane < totals_.size(); ++lane) {
      const Fixed share = totals_[lane] != 0 ? Fixed::ratio(weights_[lane], totals_[lane]) : 0;
      weights_[lane] =
          static_cast<std::int32_t>(std::clamp(share, -largest_share, largest_share).raw());
    }
    fold_clip(clip, clip.factor == none && !normalizes,
              normalizes ? largest_share : largest_weight(clip));
  }
}

}  // namespace tactus::detail
