#pragma once

#include <span>
#include <vector>

#include "bake/joints/exact_pose.hpp"
#include "bake/joints/ranges.hpp"

namespace tactus::detail {

/// The sizes that give an error its meaning. Lengths are in model space and source units.
struct Proportions {
  struct Joint {
    /// Its usual scale in model space.
    double scale = 1;

    /// How far from the joint errors are measured, so that its rotation counts and not only its
    /// position: as far as the vertices that it moves, and at least a quarter of the rig.
    double reach = 0;

    /// How far its rotation carries, through all that hangs from it.
    double lever = 0;
  };

  /// The length that counts as 2 m.
  double rig_size = 0;
  std::vector<Joint> joints;

  /// A bound on how far any point within reach of a joint lies from where `exact` has it.
  /// A morph weight counts as moving a vertex by the size of the rig.
  [[nodiscard]] double error(const ExactPose& exact, const ExactPose& approximate) const;
};

Proportions measure_proportions(const source::Model& model, const ExactPose& rest,
                                std::span<const JointPeaks> peaks);

}  // namespace tactus::detail
