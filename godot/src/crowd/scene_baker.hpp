#pragma once

#include <string>
#include <vector>

#include "bake/source_reader.hpp"
#include "resources/baked_library.hpp"
#include "tactus/bake/crowd.hpp"

namespace tactus::godot {

struct BakedScene {
  /// The scene's materials are in its metadata, as "crowd_materials".
  gd::Instance<BakedLibrary> library;
  std::vector<std::string> problems;
};

/// It throws if there is none.
gd::AnimationPlayer find_animation_player(const gd::Node& root);

ReadSource read_crowd_source(const gd::AnimationPlayer& player);

/// Whether TactusModel made it.
bool is_from_model_files(const gd::Node& root);

std::vector<std::uint32_t> simplify_with_engine(const Simplification& job);

/// Bakes the meshes under a node, and the animations of its first AnimationPlayer; or, if
/// TactusModel made it, the files that it came from.
BakedScene bake_scene(const gd::Node& root, const CrowdOptions& options);

}  // namespace tactus::godot
