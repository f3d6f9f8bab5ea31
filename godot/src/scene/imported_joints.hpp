#pragma once

#include "scene/joint_targets.hpp"

namespace tactus::godot {

/// For a pack that was baked from a model's file, in a scene that was made from the same file.
///
/// Names may repeat, and the engine changes them. So a joint is looked for among the children of
/// its parent's target, and only then by its exact name anywhere under the root.
std::vector<JointTarget> find_imported_joints(const Pack& pack, const gd::Node& root);

/// Call before moving a node, whose transform may be all that tells it from its namesakes.
void remember_rest(const gd::Object& node);

}  // namespace tactus::godot
