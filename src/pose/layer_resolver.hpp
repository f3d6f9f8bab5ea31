#pragma once

#include <span>
#include <vector>

#include "playback/blend/plan.hpp"
#include "tactus/pose/layer.hpp"

namespace tactus::detail {

/// Writes the blend plan of a game's own layers, by the rules of BlendMode.
class LayerResolver {
 public:
  /// It needs no more memory for up to this many layers.
  static constexpr std::size_t usual_layers = 16;

  LayerResolver(const RigData& rig, BlendPlan& plan);

  /// They must have been checked. The plan lasts until the next call.
  void resolve(std::span<const Layer> layers);

 private:
  void add_clip(const Layer& layer);
  void add_group(std::span<const Layer> group);

  /// `share_at(lane)` gives a raw Fixed for each of the totals.
  template <typename ShareAt>
  Weight weight_by_lane(ShareAt share_at);

  const RigData& rig_;
  BlendPlan& plan_;

  /// The weights of the current group so far, as raw Fixed values: one, or one for each lane.
  std::vector<std::int64_t> totals_;

  /// The plan's masks.
  std::vector<std::int32_t> masks_;
  std::size_t masks_used_ = 0;
};

}  // namespace tactus::detail
