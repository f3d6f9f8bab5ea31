#pragma once

#include <vector>

#include "tactus/source/model.hpp"

namespace tactus::detail {

/// A pose in double precision, against which the baked one is judged.
struct ExactPose {
  std::vector<source::Transform> local;
  std::vector<double> morphs;

  /// Model space. update_model() derives it from `local`.
  std::vector<source::Matrix> model;
};

ExactPose rest_pose_of(const source::Model& model);

void update_model(ExactPose& pose, const source::Model& model);

/// Interpolates as the runtime does between two frames, with no rounding.
void interpolate(const ExactPose& from, const ExactPose& to, double fraction,
                 const source::Model& model, ExactPose& out);

}  // namespace tactus::detail
