#include "scene/joint_targets.hpp"

#include <algorithm>

#include "scene/imported_joints.hpp"
#include "scene/imported_names.hpp"

namespace tactus::godot {
namespace {

std::vector<JointTarget> find_baked_bones(const Rig& rig, const gd::Node& root) {
  std::vector<JointTarget> targets(rig.joint_count());
  std::string_view path;
  gd::Skeleton3D skeleton;
  for (std::size_t joint = 0; joint < targets.size(); ++joint) {
    if (const std::string_view own = skeleton_of(rig, joint); own != path) {
      path = own;
      skeleton = Target::find(root, path).object.as<gd::Skeleton3D>();
    }
    std::string_view name = rig.joint_name(joint);
    name.remove_prefix(name.starts_with(path) ? path.size() : 0);
    if (const std::int64_t bone = skeleton ? skeleton.find_bone(name) : -1; bone >= 0) {
      targets[joint] = {skeleton.id(), bone};
    }
  }
  return targets;
}

}  // namespace

std::string_view skeleton_of(const Rig& rig, std::size_t joint) {
  while (const std::optional<std::size_t> parent = rig.parent(joint)) {
    joint = *parent;
  }
  return rig.joint_name(joint).ends_with(':') ? rig.joint_name(joint) : "";
}

std::optional<std::size_t> find_bone_joint(const Rig& rig, std::string_view bone) {
  std::optional<std::size_t> found = rig.find_joint(bone);
  for (std::size_t joint = 0; !found && joint < rig.joint_count(); ++joint) {
    found = ImportedName(rig.joint_name(joint)).is(bone, true) ? std::optional(joint) : found;
  }
  return found;
}

std::vector<gd::Skeleton3D> skeletons_of(std::span<const JointTarget> targets) {
  std::vector<gd::Skeleton3D> skeletons;
  for (const JointTarget& target : targets) {
    if (target.bone >= 0 && std::ranges::count(skeletons, target.object, &gd::Handle::id) == 0) {
      skeletons.emplace_back(target.object);
    }
  }
  return skeletons;
}

std::vector<JointTarget> find_joint_targets(const Pack& pack, const gd::Node& root) {
  const Rig& rig = pack.rig();
  if (!root || rig.joint_count() == 0) {
    return std::vector<JointTarget>(rig.joint_count());
  }
  return skeleton_of(rig, 0).empty() ? find_imported_joints(pack, root)
                                     : find_baked_bones(rig, root);
}

}  // namespace tactus::godot
