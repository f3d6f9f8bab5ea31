#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tactus::detail {

/// Joints and morphs that have the same weight in every mask. A graph's weights are worked out once
/// for each group, and there are seldom more than a few.
struct MaskGroups {
  MaskGroups() = default;

  /// Each mask has a weight for every lane.
  MaskGroups(std::span<const std::int32_t* const> masks, std::size_t lanes);

  std::vector<std::uint32_t> of_lane;
  std::vector<std::uint32_t> first_lanes;
};

}  // namespace tactus::detail
