#pragma once

#include <cstdint>
#include <span>

#include "bake/joints/proportions.hpp"
#include "bake/joints/ranges.hpp"
#include "pack/rig_data.hpp"

namespace tactus::detail {

/// Chooses the units in which every clip fits 32 bits, and stores the rest pose in them.
/// Refuses a rig that cannot fit. `tolerance` is in source units.
RigRecord fit_rig(const source::Model& model, const ExactPose& rest,
                  std::span<const JointPeaks> peaks, const Proportions& proportions,
                  double tolerance);

/// The same for a Bedrock model. It leaves room beyond the keys, since Molang can give anything:
/// what still does not fit is clamped as it plays.
RigRecord fit_bedrock_rig(const source::Model& model);

/// Where a channel lies in a pose, and in which format.
struct StoredChannel {
  /// Further components follow, a row apart.
  std::size_t first_slot = 0;
  int fraction_bits = 0;
};

StoredChannel stored_channel(const RigRecord& rig, source::Channel channel, std::size_t target);

/// Refuses a value that is out of range.
std::int32_t to_stored(double value, int fraction_bits);

}  // namespace tactus::detail
