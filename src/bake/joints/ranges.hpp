#pragma once

#include <span>
#include <vector>

#include "bake/budget.hpp"
#include "bake/joints/curves.hpp"
#include "source/geometry.hpp"

namespace tactus::detail {

/// The largest values that a joint reaches, at rest and in all clips.
struct JointPeaks {
  double local_translation = 0;
  double model_position = 0;
  double model_scale = 0;
  double distance_to_parent = 0;

  /// The local scale at the moment when it was largest.
  source::Vector largest_local_scale{};

  [[nodiscard]] double local_scale() const {
    return source::largest_magnitude(largest_local_scale);
  }
};

std::vector<JointPeaks> measure_ranges(const source::Model& model, const ExactPose& rest,
                                       std::span<const ClipCurves> clips, BakeBudget& budget);

}  // namespace tactus::detail
