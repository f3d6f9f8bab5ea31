#pragma once

#include <span>
#include <vector>

#include "playback/blend/plan.hpp"
#include "tactus/pose/layer.hpp"

namespace tactus::detail {

/// Writes the blend plan of a game's own layers, by the rules of BlendMode.
class LayerResolver {
 public:
  LayerResolver(const RigData& rig, BlendPlan& plan) : rig_(rig), plan_(plan) {}

  /// They must have been checked. The plan lasts until the next call.
  void resolve(std::span<const Layer> layers);

 private:
  void add_clip(const Layer& layer);
  void add_group(std::span<const Layer> group);

  /// A weight of which `share_at(lane)` gives each lane's part, or all of it if there is no mask.
  template <typename ShareAt>
  Weight weight_by_lane(ShareAt share_at);

  const RigData& rig_;
  BlendPlan& plan_;

  /// The weights of the group in hand so far, as raw Fixed values: one, or one for each lane.
  std::vector<std::int64_t> totals_;

  /// The plan's masks.
  std::vector<std::int32_t> masks_;
  std::size_t masks_used_ = 0;
};

}  // namespace tactus::detail
