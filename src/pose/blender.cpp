#include "pose/blender.hpp"

#include <algorithm>
#include <utility>

#include "pack/pose_access.hpp"
#include "pose/kernel/sampler.hpp"
#include "tactus/pack/joint_mask.hpp"
#include "tactus/pose/local_pose.hpp"

// A weighted average is taken one layer at a time: each moves the result so far towards itself by
// its share of the weight so far. Equal values, and shares of 0 and 1, then come out exact.
namespace tactus::detail {
namespace {

struct Group {
  std::span<const Layer> layers;
  bool has_weight = false;
  bool has_mask = false;
};

/// The first layer and, unless that one adds, the layers that mix with it.
Group first_group(std::span<const Layer> layers) {
  const bool adds = layers.front().mode == BlendMode::add;
  Group group;
  std::size_t count = 0;
  do {
    group.has_weight |= layers[count].weight != 0;
    group.has_mask |= layers[count].mask != nullptr;
    ++count;
  } while (!adds && count < layers.size() && layers[count].mode == BlendMode::mix);
  group.layers = layers.first(count);
  return group;
}

/// The commonest case, which needs no blending at all.
bool stands_alone(const Layer& layer) {
  return layer.weight >= 1 && layer.mask == nullptr && layer.mode != BlendMode::add;
}

/// As a raw Fixed.
std::int64_t weight_at(const Layer& layer, std::size_t lane) {
  if (layer.mask == nullptr) {
    return layer.weight.raw();
  }
  return layer.weight.raw() * PoseAccess::values(*layer.mask)[lane] / Fixed::raw_one;
}

/// part / whole, for 0 <= part <= whole and whole > 0.
std::int32_t share_ratio(std::int64_t part, std::int64_t whole) {
  if (whole <= Fixed::raw_one) {
    // The usual case fits a 32-bit division, which is several times faster on many processors.
    const auto divisor = static_cast<std::uint32_t>(whole);
    const std::uint32_t dividend = static_cast<std::uint32_t>(part) * share_one + divisor / 2;
    return static_cast<std::int32_t>(dividend / divisor);
  }
  return static_cast<std::int32_t>((part * share_one + whole / 2) / whole);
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
      reference_(rig.layout.slots()),
      shares_(rig.layout.lanes()),
      totals_(rig.layout.lanes()) {}

void Blender::blend(std::span<const Layer> layers, std::int32_t* pose) {
  const std::int32_t* below = rig_.rest_pose.data();
  if (layers.size() == 1 && stands_alone(layers.front())) {
    sample(layers.front(), below, pose);
    return;
  }
  std::size_t mixes = 0;
  bool written = false;
  while (!layers.empty()) {
    const Group group = first_group(layers);
    layers = layers.subspan(group.layers.size());
    if (!group.has_weight) {
      continue;
    }
    if (std::exchange(written, true)) {
      kernel_.normalize(rig_.layout, pose);
      kernel_.copy(rig_.layout, pose, below_.data());
      below = below_.data();
    }
    if (group.layers.front().mode == BlendMode::add) {
      mixes = add(group.layers.front(), below, pose);
    } else if (group.has_mask) {
      mixes = mix_masked(group.layers, below, pose);
    } else {
      mixes = mix_evenly(group.layers, below, pose);
    }
  }
  if (!written) {
    kernel_.copy(rig_.layout, below, pose);
  }
  // One mix at most halves a rotation's squared length, which to_model allows for.
  if (mixes > 1) {
    kernel_.normalize(rig_.layout, pose);
  }
}

void Blender::sample(const Layer& layer, const std::int32_t* below, std::int32_t* pose) const {
  sample_clip(rig_, kernel_, layer.clip->data(), layer.position, below, pose);
}

std::size_t Blender::mix_evenly(std::span<const Layer> group, const std::int32_t* below,
                                std::int32_t* pose) {
  std::size_t mixes = 0;
  std::int64_t total = 0;
  for (const Layer& layer : group) {
    const std::int64_t weight = layer.weight.raw();
    if (weight == 0) {
      continue;
    }
    total += weight;
    if (total == weight) {
      sample(layer, below, pose);
      continue;
    }
    const Shares shares{.uniform = share_ratio(weight, total)};
    sample(layer, below, sampled_.data());
    kernel_.mix(rig_.layout, shares, sampled_.data(), pose);
    ++mixes;
  }
  if (const std::int32_t left = share_left(total); left != 0) {
    kernel_.mix(rig_.layout, {.uniform = left}, below, pose);
    ++mixes;
  }
  return mixes;
}

std::size_t Blender::mix_masked(std::span<const Layer> group, const std::int32_t* below,
                                std::int32_t* pose) {
  const Shares shares{.per_lane = shares_.data()};
  std::size_t mixes = 0;
  for (const Layer& layer : group) {
    if (layer.weight == 0) {
      continue;
    }
    // Every layer but the first is one mix, and the pose below is another.
    if (mixes++ == 0) {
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
  return mixes;
}

std::size_t Blender::add(const Layer& layer, const std::int32_t* below, std::int32_t* pose) {
  Shares shares{.uniform = to_share(layer.weight.raw())};
  if (layer.mask != nullptr) {
    for (std::size_t lane = 0; lane < shares_.size(); ++lane) {
      shares_[lane] = to_share(weight_at(layer, lane));
    }
    shares.per_lane = shares_.data();
  }
  const std::int32_t* reference = rig_.rest_pose.data();
  if (layer.reference != nullptr) {
    kernel_.copy(rig_.layout, PoseAccess::values(*layer.reference), reference_.data());
    kernel_.normalize(rig_.layout, reference_.data());
    reference = reference_.data();
  }
  sample(layer, reference, sampled_.data());
  kernel_.copy(rig_.layout, below, pose);
  kernel_.add(rig_.layout, shares, sampled_.data(), reference, pose);
  return 1;
}

}  // namespace tactus::detail
