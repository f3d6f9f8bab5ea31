#pragma once

#include <map>
#include <string>
#include <vector>

#include "crowd/scene_rig.hpp"

namespace tactus::godot {

struct SceneMeshes {
  /// For each of the model's materials, the engine's.
  std::vector<gd::Variant> materials;

  /// For each MeshInstance3D, the first of its morphs.
  std::map<gd::ObjectId, std::size_t> first_morphs;
  std::vector<std::string> problems;
};

/// Adds every visible MeshInstance3D from the root down.
SceneMeshes read_scene_meshes(const gd::Node& root, SceneRig& rig, source::Model& model);

}  // namespace tactus::godot
