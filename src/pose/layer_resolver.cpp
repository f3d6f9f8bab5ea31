#include "pose/layer_resolver.hpp"

#include "pack/pose_access.hpp"
#include "playback/bedrock/group_plan.hpp"
#include "tactus/math/compiler.hpp"

// A weighted average is taken one layer at a time: each moves the result so far towards itself by
// its share of the weight so far. Equal values, and shares of 0 and 1, then come out exact.
namespace tactus::detail {
namespace {

Weight weight_of(const Layer& layer) {
  return {layer.weight, layer.mask != nullptr ? PoseAccess::values(*layer.mask) : nullptr};
}

/// part / whole as a raw Fixed, rounded to the kernel's shares.
std::int64_t share_ratio(std::int64_t part, std::int64_t whole) {
  return part == 0 ? 0 : (part * share_one + whole / 2) / whole * (Fixed::raw_one / share_one);
}

bool has_weight(const Layer& layer) {
  return layer.weight != 0;
}

bool has_mask(const Layer& layer) {
  return layer.mask != nullptr;
}

}  // namespace

LayerResolver::LayerResolver(const RigData& rig, BlendPlan& plan) : rig_(rig), plan_(plan) {
  totals_.reserve(rig.layout.lanes() + 1);
  masks_.reserve(2 * usual_layers * rig.layout.lanes());
}

TACTUS_FLATTEN void LayerResolver::resolve(std::span<const Layer> layers) {
  plan_.reset(0);
  masks_used_ = 0;
  if (std::ranges::any_of(layers, has_mask)) {
    // All at once, since the plan points into it.
    masks_.resize(std::max(masks_.size(), 2 * layers.size() * rig_.layout.lanes()));
  }
  while (!layers.empty()) {
    const Layer& first = layers.front();
    std::size_t count = 1;
    if (first.mode != BlendMode::add) {
      while (count < layers.size() && layers[count].mode == BlendMode::mix) {
        ++count;
      }
      add_group(layers.first(count));
    } else if (has_weight(first)) {
      plan_.ops.add(Push{Push::Start::reference, first.reference});
      add_clip(first);
      plan_.ops.add(Add{weight_of(first)});
    }
    layers = layers.subspan(count);
  }
}

void LayerResolver::add_clip(const Layer& layer) {
  const ClipData& clip = layer.clip->data();
  const Mixing mixing = layer.mode == BlendMode::add ? Mixing::add : Mixing::replace;
  if (!rig_.bedrock) {
    plan_.add_sample({.position = layer.position, .joints = &clip}, mixing);
    return;
  }
  const std::span<const molang::Cell> variables =
      layer.variables != nullptr ? layer.variables->cells() : std::span<const molang::Cell>();
  plan_.ops.add(BindVariables{variables, layer.position, true});
  const Fixed position =
      clip.length == 0 ? layer.position : std::clamp<Fixed>(layer.position, 0, clip.length);
  add_bedrock_clip(*rig_.bedrock, clip.index, position, mixing, plan_);
}

template <typename ShareAt>
Weight LayerResolver::weight_by_lane(ShareAt share_at) {
  if (totals_.size() == 1) {
    return {Fixed::from_raw(share_at(0))};
  }
  std::int32_t* mask = &masks_[std::exchange(masks_used_, masks_used_ + totals_.size())];
  for (std::size_t lane = 0; lane < totals_.size(); ++lane) {
    mask[lane] = static_cast<std::int32_t>(share_at(lane));
  }
  return {1, mask};
}

void LayerResolver::add_group(std::span<const Layer> group) {
  if (std::ranges::none_of(group, has_weight)) {
    return;
  }
  const bool is_masked = rig_.layout.lanes() != 0 && std::ranges::any_of(group, has_mask);
  if (group.size() == 1 && group[0].weight >= 1 && !is_masked) {
    add_clip(group[0]);
    return;
  }
  totals_.resize(is_masked ? rig_.layout.lanes() : 1);
  plan_.ops.add(Push());
  bool is_first = true;
  for (const Layer& layer : group) {
    if (!has_weight(layer)) {
      continue;
    }
    const Weight own = is_masked ? weight_of(layer) : Weight{layer.weight};
    if (std::exchange(is_first, false)) {
      for (std::size_t lane = 0; lane < totals_.size(); ++lane) {
        totals_[lane] = own.raw_at(lane);
      }
      add_clip(layer);
      continue;
    }
    const Weight share = weight_by_lane([&](std::size_t lane) {
      const std::int64_t weight = own.raw_at(lane);
      return share_ratio(weight, totals_[lane] += weight);
    });
    plan_.ops.add(Push{Push::Start::sibling});
    add_clip(layer);
    plan_.ops.add(Mix{share});
  }
  // The pose below makes up the rest.
  const Weight left = weight_by_lane(
      [&](std::size_t lane) { return std::max<std::int64_t>(Fixed::raw_one - totals_[lane], 0); });
  if (is_masked || left.amount.raw() >= Fixed::raw_one / share_one) {
    plan_.ops.add(Push{Push::Start::sibling});
    plan_.ops.add(Mix{left});
  }
  plan_.ops.add(Replace());
}

}  // namespace tactus::detail
