#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"
#include "tactus/pack/pack.hpp"

namespace tactus::godot {

/// The bone or the 3D node that a joint stands for. The object is zero if there is none.
struct JointTarget {
  gd::ObjectId object{};

  /// Negative for a node.
  std::int64_t bone = -1;

  /// What may have the joint's blend shapes.
  gd::ObjectId mesh{};
};

/// The path of a joint's skeleton and a colon, if it was baked in Godot. Otherwise it is empty.
std::string_view skeleton_of(const Rig& rig, std::size_t joint);

/// By its own name, or by that with the letters that a bone cannot have replaced.
std::optional<std::size_t> find_bone_joint(const Rig& rig, std::string_view bone);

/// The skeletons that have some of these joints.
std::vector<gd::Skeleton3D> skeletons_of(std::span<const JointTarget> targets);

/// For each of a pack's joints.
std::vector<JointTarget> find_joint_targets(const Pack& pack, const gd::Node& root);

}  // namespace tactus::godot
