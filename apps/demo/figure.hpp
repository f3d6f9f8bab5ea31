#pragma once

#include <vector>

#include "demo/canvas.hpp"
#include "tactus/pack/pack.hpp"
#include "tactus/pose/model_pose.hpp"
#include "tactus/source/model.hpp"

namespace tactus::apps {

/// A face in model space, and which mesh instance it is from.
struct Face {
  Triangle corners;
  std::size_t part = 0;
};

/// The model's meshes in a pose, deformed as a renderer would. A model with no faces gets its
/// bones.
Result<std::vector<Face>> posed_faces(const source::Model& model, const Pack& pack,
                                      const ModelPose& pose);

}  // namespace tactus::apps
