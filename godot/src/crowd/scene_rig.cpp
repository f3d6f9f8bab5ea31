#include "crowd/scene_rig.hpp"

#include "errors.hpp"
#include "scene/paths.hpp"
#include "tactus/source/geometry.hpp"
#include "values/vectors.hpp"

namespace tactus::godot {

std::string SceneRig::path_of(const gd::Node& node) const {
  return path_between(root_, node).value_or("");
}

std::optional<std::size_t> SceneRig::find(const gd::Node& node, std::int64_t bone) const {
  const auto found = joints_.find({node.id(), bone});
  return found == joints_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::size_t> SceneRig::attached_bone(const gd::Node& node) {
  if (!node.is_class("BoneAttachment3D")) {
    return std::nullopt;
  }
  const gd::Node holder =
      node.get("use_external_skeleton").as<bool>()
          ? node.get_node_or_null(node.get("external_skeleton").as<gd::NodePath>())
          : node.get_parent();
  const auto skeleton = holder.as<gd::Skeleton3D>();
  const std::string name = node.get("bone_name").text();
  if (!skeleton || skeleton.find_bone(name) < 0 ||
      node.call("is_ancestor_of", skeleton).as<bool>()) {
    refuse(path_of(node), " is attached to the bone ", quote(name), ", and there is none");
  }
  return add_bone(skeleton, skeleton.find_bone(name));
}

std::size_t SceneRig::add_node(const gd::Node& node) {
  if (const std::optional<std::size_t> known = find(node)) {
    return *known;
  }
  const bool is_root = node.pointer() == root_.pointer();
  if (!is_root && !root_.call("is_ancestor_of", node).as<bool>()) {
    refuse("it needs ", describe_node(node), ", which is outside it");
  }
  source::Joint joint{path_of(node) + ':', is_root ? std::nullopt : attached_bone(node)};
  if (!is_root && !joint.parent) {
    joint.parent = add_node(node.get_parent());
    if (node.as<gd::Node3D>()) {
      joint.rest = to_source(node.get("transform").as<gd::Transform3D>());
    }
  }
  model_.joints.push_back(joint);
  const std::size_t index = joints_[{node.id(), -1}] = model_.joints.size() - 1;

  // All of them, so that any can carry a hit shape.
  const auto skeleton = node.as<gd::Skeleton3D>();
  for (std::int64_t bone = 0; skeleton && bone < skeleton.get_bone_count(); ++bone) {
    add_bone(skeleton, bone);
  }
  return index;
}

std::size_t SceneRig::add_bone(const gd::Skeleton3D& skeleton, std::int64_t bone) {
  const std::size_t top = add_node(skeleton);
  if (const std::optional<std::size_t> known = find(skeleton, bone)) {
    return *known;
  }
  const std::int64_t above = skeleton.get_bone_parent(bone);
  const std::size_t parent = above < 0 ? top : add_bone(skeleton, above);
  const std::string name = skeleton.get_bone_name(bone).text();
  const bool is_taken = std::ranges::count(model_.joints, name, &source::Joint::name) != 0;
  model_.joints.push_back({is_taken ? model_.joints[top].name + name : name, parent,
                           to_source(skeleton.get_bone_rest(bone))});
  return joints_[{skeleton.id(), bone}] = model_.joints.size() - 1;
}

source::Matrix SceneRig::rest_of(std::size_t joint) const {
  const source::Joint& own = model_.joints[joint];
  const source::Matrix local = source::to_matrix(own.rest);
  return own.parent ? source::multiply(rest_of(*own.parent), local) : local;
}

}  // namespace tactus::godot
