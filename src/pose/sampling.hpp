#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "pose/kernel.hpp"

namespace tactus::detail {

/// part / whole in `share_bits`, for 0 <= part <= whole and whole > 0.
inline std::int32_t share_ratio(std::int64_t part, std::int64_t whole) {
  if (whole < 2 * Fixed::raw_one - 2) {
    // The usual case fits a 32-bit division, which is several times faster on many processors.
    const auto divisor = static_cast<std::uint32_t>(whole);
    const std::uint32_t dividend = static_cast<std::uint32_t>(part) * share_one + divisor / 2;
    return static_cast<std::int32_t>(dividend / divisor);
  }
  return static_cast<std::int32_t>((part * share_one + whole / 2) / whole);
}

Moment find_moment(const ClipData& clip, Fixed position);

/// Writes the whole pose. Channels that the clip does not animate get the rest pose.
void sample_clip(const Kernel& kernel, const RigData& rig, const ClipData& clip, Fixed position,
                 std::int32_t* pose);

}  // namespace tactus::detail
