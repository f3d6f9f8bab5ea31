#include "pose/blender.hpp"

#include "pose/pose_access.hpp"
#include "pose/sampling.hpp"
#include "tactus/pose/joint_mask.hpp"
#include "tactus/pose/local_pose.hpp"

// A weighted average is taken one layer at a time: each moves the result so far towards itself by
// its share of the weight so far. Equal values, and shares of 0 and 1, then come out exact.
namespace tactus::detail {
namespace {

/// The first layer and, unless that one adds, the layers that mix with it.
std::span<const Layer> first_group(std::span<const Layer> layers) {
  std::size_t count = 1;
  if (layers.front().mode != BlendMode::add) {
    while (count < layers.size() && layers[count].mode == BlendMode::mix) {
      ++count;
    }
  }
  return layers.first(count);
}

bool has_weight(const Layer& layer) {
  return layer.weight.raw() != 0;
}

bool has_mask(const Layer& layer) {
  return layer.mask != nullptr;
}

/// As a raw Fixed.
std::int64_t weight_at(const Layer& layer, std::size_t lane) {
  if (!has_mask(layer)) {
    return layer.weight.raw();
  }
  return layer.weight.raw() * PoseAccess::values(*layer.mask)[lane] / Fixed::raw_one;
}

std::int32_t to_share(std::int64_t raw_weight) {
  return static_cast<std::int32_t>(raw_weight / (Fixed::raw_one / share_one));
}

std::int32_t share_left(std::int64_t total_weight) {
  return to_share(std::max<std::int64_t>(Fixed::raw_one - total_weight, 0));
}

}  // namespace

Blender::Blender(const RigData& rig, const Kernel& kernel)
    : rig_(rig),
      kernel_(kernel),
      sampled_(rig.layout.slots()),
      below_(rig.layout.slots()),
      shares_(rig.layout.lanes()),
      totals_(rig.layout.lanes()) {}

void Blender::blend(std::span<const Layer> layers, std::int32_t* pose) {
  bool at_rest = true;
  while (!layers.empty()) {
    const std::span<const Layer> group = first_group(layers);
    layers = layers.subspan(group.size());
    if (std::ranges::none_of(group, has_weight)) {
      continue;
    }
    if (group.front().mode == BlendMode::add) {
      if (at_rest) {
        std::ranges::copy(rig_.rest_pose, pose);
      }
      add(group.front(), pose);
    } else {
      if (!at_rest) {
        std::copy_n(pose, below_.size(), below_.begin());
      }
      const std::int32_t* below = at_rest ? rig_.rest_pose.data() : below_.data();
      if (std::ranges::any_of(group, has_mask)) {
        mix_masked(group, below, pose);
      } else {
        mix_evenly(group, below, pose);
      }
    }
    kernel_.normalize(rig_.layout, pose);
    at_rest = false;
  }
  if (at_rest) {
    std::ranges::copy(rig_.rest_pose, pose);
  }
}

void Blender::sample(const Layer& layer, const std::int32_t* below, std::int32_t* pose) const {
  const ClipData& clip = layer.clip->data();
  sample_clip(kernel_, rig_, clip, layer.position, pose);
  if (below != rig_.rest_pose.data()) {
    kernel_.fill_unanimated(rig_.layout, clip.animated.data(), below, pose);
  }
}

void Blender::mix_evenly(std::span<const Layer> group, const std::int32_t* below,
                         std::int32_t* pose) {
  std::int64_t total = 0;
  for (const Layer& layer : group) {
    const std::int64_t weight = layer.weight.raw();
    if (weight == 0) {
      continue;
    }
    total += weight;
    if (total == weight) {
      sample(layer, below, pose);
    } else {
      const Shares shares{.uniform = share_ratio(weight, total)};
      sample(layer, below, sampled_.data());
      kernel_.mix(rig_.layout, shares, sampled_.data(), pose);
    }
  }
  if (const std::int32_t left = share_left(total); left != 0) {
    kernel_.mix(rig_.layout, {.uniform = left}, below, pose);
  }
}

void Blender::mix_masked(std::span<const Layer> group, const std::int32_t* below,
                         std::int32_t* pose) {
  const Shares shares{.per_lane = shares_.data()};
  bool first = true;
  for (const Layer& layer : group) {
    if (!has_weight(layer)) {
      continue;
    }
    if (std::exchange(first, false)) {
      for (std::size_t lane = 0; lane < totals_.size(); ++lane) {
        totals_[lane] = weight_at(layer, lane);
      }
      sample(layer, below, pose);
      continue;
    }
    for (std::size_t lane = 0; lane < totals_.size(); ++lane) {
      const std::int64_t weight = weight_at(layer, lane);
      totals_[lane] += weight;
      shares_[lane] = weight == 0 ? 0 : share_ratio(weight, totals_[lane]);
    }
    sample(layer, below, sampled_.data());
    kernel_.mix(rig_.layout, shares, sampled_.data(), pose);
  }
  std::ranges::transform(totals_, shares_.begin(), share_left);
  kernel_.mix(rig_.layout, shares, below, pose);
}

void Blender::add(const Layer& layer, std::int32_t* pose) {
  Shares shares{.uniform = to_share(layer.weight.raw())};
  if (has_mask(layer)) {
    for (std::size_t lane = 0; lane < shares_.size(); ++lane) {
      shares_[lane] = to_share(weight_at(layer, lane));
    }
    shares.per_lane = shares_.data();
  }
  const std::int32_t* reference =
      layer.reference != nullptr ? PoseAccess::values(*layer.reference) : rig_.rest_pose.data();
  sample(layer, reference, sampled_.data());
  kernel_.add(rig_.layout, shares, sampled_.data(), reference, pose);
}

}  // namespace tactus::detail
