#include "playback/library/mask_groups.hpp"

#include <algorithm>
#include <map>

namespace tactus::detail {

MaskGroups::MaskGroups(std::span<const std::int32_t* const> masks, std::size_t lanes) {
  std::map<std::vector<std::int32_t>, std::uint32_t> groups;
  std::vector<std::int32_t> weights(masks.size());
  for (std::uint32_t lane = 0; lane < lanes; ++lane) {
    std::ranges::transform(masks, weights.begin(),
                           [&](const std::int32_t* mask) { return mask[lane]; });
    const auto [group, is_new] =
        groups.try_emplace(weights, static_cast<std::uint32_t>(first_lanes.size()));
    of_lane.push_back(group->second);
    if (is_new) {
      first_lanes.push_back(lane);
    }
  }
}

}  // namespace tactus::detail
