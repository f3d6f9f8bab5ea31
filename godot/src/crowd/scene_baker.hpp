#pragma once

#include <optional>
#include <string>
#include <vector>

#include "resources/baked_library.hpp"
#include "tactus/crowd/crowd_model.hpp"

namespace tactus::godot {

struct BakedScene {
  /// The scene's materials are in its metadata, as "crowd_materials".
  gd::Instance<BakedLibrary> library;
  std::vector<std::string> problems;
};

/// Bakes the meshes under a node, and the animations of its first AnimationPlayer.
BakedScene bake_scene(const gd::Node& root, CrowdMode mode, double tolerance_mm,
                      std::optional<double> frame_rate);

}  // namespace tactus::godot
