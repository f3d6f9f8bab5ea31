#pragma once

#include <vector>

#include "bake/budget.hpp"
#include "bake/joints/curves.hpp"
#include "bake/joints/proportions.hpp"

namespace tactus::detail {

/// The clip's corners, and as many frames between them as straight lines need to stay within
/// `allowance` of its curves. A uniform rate cannot do this: it cuts the corners.
std::vector<Instant> choose_frame_times(const ClipCurves& clip, const Proportions& proportions,
                                        double allowance, BakeBudget& budget);

}  // namespace tactus::detail
