#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bake/joints/curves.hpp"
#include "bake/joints/proportions.hpp"
#include "pack/clip_data.hpp"

namespace tactus::detail {

/// One slot of the pose through a whole clip.
struct Column {
  std::uint32_t slot = 0;

  /// For each frame.
  std::vector<std::int32_t> values;

  /// Roughly how far an error of 1 in a value moves the rig, in source units.
  double leverage = 0;
};

/// Sorted by slot.
std::vector<Column> tabulate(const ClipCurves& clip, std::span<const Instant> times,
                             const RigData& rig, const Proportions& proportions);

/// Stores each column in the smallest form whose own error is within `allowance`: not at all, as a
/// constant, in 16 bits or in 32. The clip's name and length are left to the caller.
ClipData quantize(std::span<const Column> columns, std::span<const Instant> times,
                  const RigData& rig, double allowance);

}  // namespace tactus::detail
