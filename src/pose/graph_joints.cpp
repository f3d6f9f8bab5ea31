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
  groups_ = blend.mask_groups;
  if (blend.graph->follows_godot()) {
    level.values = rig_.rest_pose.data();
    level.is_written = false;
    level.mixes = 0;
  } else {
    normalize(level);
    average_clips(clips);
  }
  if (blend.graph->rules == Graph::Rules::godot_normalized) {
    fold_normalized(clips);
    return;
  }
  for (const GraphClip& clip : clips) {
    if (clip.is_added || blend.graph->follows_godot()) {
      fold_clip(clip);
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

void JointBlender::weigh_groups(std::uint32_t factor, Fixed weight) {
  weights_.resize(groups_->first_lanes.size());
  for (std::size_t group = 0; group < weights_.size(); ++group) {
    Fixed product = weight;
    for (std::uint32_t next = factor; next != none; next = plan_->factors[next].outer) {
      product = times_weight(product, plan_->factors[next].at_lane(groups_->first_lanes[group]));
    }
    weights_[group] = static_cast<std::int32_t>(product.raw());
  }
}

Shares JointBlender::spread_shares() {
  std::ranges::transform(groups_->of_lane, shares_.begin(),
                         [&](std::uint32_t group) { return weights_[group]; });
  return {.per_lane = shares_.data()};
}

// Each clip is mixed in by its share of the weight so far, with no normalising between. That is a
// weighted sum, so it does not jump when clips come, go or change places.
std::int32_t JointBlender::average_alike(std::span<const GraphClip> clips) {
  std::int32_t total = 0;
  for (const GraphClip& clip : clips) {
    const auto weight = static_cast<std::int32_t>(std::min<Fixed>(clip.weight, 1).raw());
    if (clip.is_added || weight <= 0) {
      continue;
    }
    const std::int32_t* pose = sample(clip, levels_[top_].values);
    if (total == 0) {
      move_pose(sampled_, alike_);
    } else {
      kernel_.mix(rig_.layout, {share_in(weight, total + weight)}, pose, open(alike_));
      ++alike_.mixes;
    }
    total += weight;
  }
  return total;
}

// Clips with the same masks are averaged first, since those then cancel out.
void JointBlender::average_clips(std::span<const GraphClip> clips) {
  StackLevel& level = levels_[top_];
  bool has_sum = false;
  bool is_whole = false;
  for (auto first = clips.begin(); first != clips.end();) {
    const std::uint32_t factor = first->factor;
    const auto end = std::find_if(first, clips.end(),
                                  [&](const GraphClip& clip) { return clip.factor != factor; });
    const Fixed weight = Fixed::from_raw(average_alike({std::exchange(first, end), end}));
    if (weight == 0) {
      continue;
    }
    weigh_groups(factor, weight);
    is_whole |= factor == none && weight >= whole_graph_weight;
    if (!std::exchange(has_sum, true)) {
      totals_.swap(weights_);
      move_pose(alike_, sum_);
      continue;
    }
    for (std::size_t group = 0; group < weights_.size(); ++group) {
      totals_[group] = std::max(totals_[group], 0) + std::max(weights_[group], 0);
      weights_[group] = share_in(weights_[group], totals_[group]);
    }
    kernel_.mix(rig_.layout, spread_shares(), alike_.values, open(sum_));
    sum_.mixes = std::max(sum_.mixes, alike_.mixes) + 1;
  }
  if (has_sum && !is_whole) {
    fill_with(level.values);
  }
  if (has_sum && sum_.values != level.values) {
    move_pose(sum_, level);
  }
}

void JointBlender::fill_with(const std::int32_t* below) {
  const auto share_left = [](std::int32_t total) {
    return total < whole_graph_weight.raw() ? (raw_one - std::max(total, 0)) / raw_per_share : 0;
  };
  weights_.resize(totals_.size());
  std::ranges::transform(totals_, weights_.begin(), share_left);
  if (std::ranges::any_of(weights_, std::identity())) {
    kernel_.mix(rig_.layout, spread_shares(), below, open(sum_));
  }
  // It counts either way, so that normalising does not depend on which joints there are.
  ++sum_.mixes;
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

void JointBlender::fold_clip(const GraphClip& clip) {
  const Fixed largest = largest_weight(clip);
  if (largest.raw() < raw_per_share) {
    return;
  }
  // A weight beyond 1 is several turns about one axis.
  const auto passes = static_cast<std::int32_t>(ceil(largest));
  if (clip.factor == none) {
    fold(clip, {static_cast<std::int32_t>(clip.weight.raw()) / (passes * raw_per_share)}, passes);
    return;
  }
  weigh_groups(clip.factor, clip.weight);
  for (std::int32_t& weight : weights_) {
    weight /= passes * raw_per_share;
  }
  fold(clip, spread_shares(), passes);
}

void JointBlender::fold(const GraphClip& clip, Shares shares, std::int32_t passes) {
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

// Here `totals_` is by lane, since it counts only the clips that animate each.
void JointBlender::fold_normalized(std::span<const GraphClip> clips) {
  totals_.assign(shares_.size(), 0);
  for (const GraphClip& clip : clips) {
    weigh_groups(clip.factor, clip.weight);
    for (std::size_t lane = 0; lane < totals_.size(); ++lane) {
      const std::int32_t weight = animates(clip, lane) ? weights_[groups_->of_lane[lane]] : 0;
      totals_[lane] = std::clamp(totals_[lane] + weight, -value_limit, value_limit);
    }
  }
  const auto subtracts = [&](const GraphClip& clip) { return may_subtract(clip); };
  const std::int32_t passes = std::ranges::any_of(clips, subtracts) ? limits::graph_weight : 1;
  for (const GraphClip& clip : clips) {
    weigh_groups(clip.factor, clip.weight);
    for (std::size_t lane = 0; lane < totals_.size(); ++lane) {
      const std::int64_t weight = weights_[groups_->of_lane[lane]];
      const std::int64_t share =
          totals_[lane] != 0 ? weight * share_one / totals_[lane] / passes : 0;
      shares_[lane] =
          static_cast<std::int32_t>(std::clamp<std::int64_t>(share, -share_one, share_one));
    }
    fold(clip, {.per_lane = shares_.data()}, passes);
  }
}

}  // namespace tactus::detail
