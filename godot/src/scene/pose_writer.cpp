#include "scene/pose_writer.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "errors.hpp"
#include "tactus/math/real.hpp"

namespace tactus::godot {
namespace {

/// As the engine's importer renames things.
std::string without(std::string_view name, std::string_view forbidden) {
  std::string allowed(name);
  std::ranges::replace_if(
      allowed, [&](char letter) { return forbidden.find(letter) != std::string_view::npos; }, '_');
  return allowed;
}

JointChannels animated_by_any(std::span<const Clip* const> clips, std::size_t joint) {
  JointChannels any;
  for (const Clip* clip : clips) {
    const JointChannels own = clip->animates_joint(joint);
    any = {any.translation || own.translation, any.rotation || own.rotation,
           any.scale || own.scale};
  }
  return any;
}

/// The name of the joint that stands for a joint's skeleton, or else nothing.
std::string_view skeleton_of(const Rig& rig, std::size_t joint) {
  while (const std::optional<std::size_t> parent = rig.parent(joint)) {
    joint = *parent;
  }
  return rig.joint_name(joint).ends_with(':') ? rig.joint_name(joint) : "";
}

}  // namespace

AnimatedRig::AnimatedRig(const Rig& of, std::span<const Pack> packs) : rig(of) {
  std::vector<const Clip*> clips;
  for (const Pack& pack : packs) {
    for (const Clip& clip : pack.clips()) {
      clips.push_back(&clip);
    }
  }
  for (std::size_t joint = 0; joint < rig.joint_count(); ++joint) {
    const JointChannels any = animated_by_any(clips, joint);
    if (any.translation || any.rotation || any.scale) {
      joints.emplace_back(joint, any);
    }
  }
  for (std::size_t morph = 0; morph < rig.morph_count(); ++morph) {
    if (std::ranges::any_of(clips, [&](auto* clip) { return clip->animates_morph(rig, morph); })) {
      morphs.push_back(morph);
    }
  }
}

/// The 3D nodes under a root, nearest first. They are listed only for a pack that needs them.
class PoseWriter::Finder {
 public:
  Finder(const gd::Node& root, bool lists_nodes) {
    std::vector<gd::Node> all(root && lists_nodes ? 1 : 0, root);
    for (std::size_t next = 0; next < all.size(); ++next) {
      const gd::Node node = all[next];
      for (std::int64_t child = 0; child < node.get_child_count(false); ++child) {
        all.push_back(node.get_child(child));
      }
      if (const auto skeleton = node.as<gd::Skeleton3D>()) {
        skeletons_.push_back(skeleton);
      } else if (const auto spatial = node.as<gd::Node3D>()) {
        nodes_.emplace(node.get_name().text(), spatial);
      }
    }
  }

  [[nodiscard]] gd::Skeleton3D skeleton_with(const std::string& bone) const {
    const auto has_bone = [&](const gd::Skeleton3D& found) { return found.find_bone(bone) >= 0; };
    const auto found = std::ranges::find_if(skeletons_, has_bone);
    return found != skeletons_.end() ? *found : gd::Skeleton3D();
  }

  [[nodiscard]] gd::Node3D require_node(std::string_view name) const {
    const auto found = nodes_.find(without(name, ".:@/\"%"));
    if (found == nodes_.end()) {
      refuse("no bone or 3D node under the root has that name");
    }
    return found->second;
  }

 private:
  std::vector<gd::Skeleton3D> skeletons_;
  std::map<std::string, gd::Node3D> nodes_;
};

void PoseWriter::bind() {
  is_bound_ = true;
  skeletons_.clear();
  nodes_.clear();
  morphs_.clear();
  const Rig& rig = animated_.rig;
  const Finder finder(scene_.root(), skeleton_of(rig, 0).empty());
  const auto attempt = [&](std::size_t joint, auto work) {
    try {
      work();
    } catch (const Refusal& refusal) {
      // One error for a missing skeleton, and not one for each of its bones.
      const std::string_view skeleton = skeleton_of(rig, joint);
      scene_.report(std::string(skeleton.empty() ? rig.joint_name(joint) : skeleton),
                    refusal.what());
    }
  };
  for (const std::pair<std::size_t, JointChannels>& joint : animated_.joints) {
    attempt(joint.first, [&] { bind_joint(finder, joint.first, joint.second); });
  }
  for (const std::size_t morph : animated_.morphs) {
    attempt(rig.morph_joint(morph), [&] { bind_morph(finder, morph); });
  }
}

void PoseWriter::bind_joint(const Finder& finder, std::size_t joint, JointChannels channels) {
  std::string_view name = animated_.rig.joint_name(joint);
  const std::string_view named_skeleton = skeleton_of(animated_.rig, joint);
  name.remove_prefix(name.starts_with(named_skeleton) ? named_skeleton.size() : 0);
  const std::string bone_name = without(name, ":/");

  const gd::Skeleton3D skeleton = named_skeleton.empty()
                                      ? finder.skeleton_with(bone_name)
                                      : scene_.require(named_skeleton).object.as<gd::Skeleton3D>();
  if (!skeleton && named_skeleton.empty()) {
    nodes_.push_back({finder.require_node(name).id(), joint, channels});
    return;
  }
  const std::int64_t bone = skeleton ? skeleton.find_bone(bone_name) : -1;
  if (bone < 0) {
    refuse("it is not a Skeleton3D with a bone named ", quote(bone_name));
  }
  if (skeletons_.empty() || skeletons_.back().id != skeleton.id()) {
    skeletons_.push_back({skeleton.id()});
  }
  skeletons_.back().bones.push_back(
      {static_cast<std::uint16_t>(joint), channels, {}, static_cast<std::int32_t>(bone)});
}

void PoseWriter::bind_morph(const Finder& finder, std::size_t morph) {
  const Rig& rig = animated_.rig;
  const auto mesh =
      finder.require_node(rig.joint_name(rig.morph_joint(morph))).as<gd::MeshInstance3D>();
  const std::int64_t blend_shape = mesh ? mesh.find_blend_shape_by_name(rig.morph_name(morph)) : -1;
  if (blend_shape < 0) {
    refuse("it is not a MeshInstance3D with a blend shape named ", quote(rig.morph_name(morph)));
  }
  morphs_.push_back({mesh.id(), morph, blend_shape});
}

void PoseWriter::add_footprint(Footprint& footprint) const {
  if (!skeletons_.empty()) {
    footprint.add(skeletons_);
    footprint.add(skeletons_.front().bones);
    footprint.add(clips_);
  }
}

void PoseWriter::write_bones(std::span<const RealTransform> joints, JointChannels Bone::*wanted) {
  for (const Skeleton& bound : skeletons_) {
    const gd::Skeleton3D skeleton(bound.id);

    // A channel at a time. The first pass then waits for several bones' memory at once.
    for (const Bone& bone : bound.bones) {
      if ((bone.*wanted).rotation) {
        const auto rotation = std::bit_cast<gd::Quaternion>(joints[bone.joint].rotation);
        skeleton.set_bone_pose_rotation(bone.bone, rotation);
      }
    }
    for (const Bone& bone : bound.bones) {
      if ((bone.*wanted).translation) {
        const auto position = std::bit_cast<gd::Vector3>(joints[bone.joint].translation);
        skeleton.set_bone_pose_position(bone.bone, position);
      }
    }
    for (const Bone& bone : bound.bones) {
      if ((bone.*wanted).scale) {
        const auto scale = std::bit_cast<gd::Vector3>(joints[bone.joint].scale);
        skeleton.set_bone_pose_scale(bone.bone, scale);
      }
    }
  }
}

void PoseWriter::write(const LocalPose& pose, std::span<const RealTransform> joints,
                       std::span<const Clip* const> clips) {
  const auto is_freed = [](const auto& bound) { return !gd::Object(bound.id); };
  const bool is_unbound = !is_bound_ || std::ranges::any_of(skeletons_, is_freed) ||
                          std::ranges::any_of(nodes_, is_freed) ||
                          std::ranges::any_of(morphs_, is_freed);
  if (is_unbound) {
    bind();
  }
  const bool has_changed = is_unbound || !std::ranges::equal(clips, clips_);
  if (has_changed) {
    clips_.assign(clips.begin(), clips.end());
    for (Skeleton& skeleton : skeletons_) {
      for (Bone& bone : skeleton.bones) {
        bone.moving = animated_by_any(clips, bone.joint);
      }
    }
  }
  write_bones(joints, has_changed ? &Bone::channels : &Bone::moving);
  for (const Morph& bound : morphs_) {
    gd::MeshInstance3D(bound.id).set_blend_shape_value(bound.blend_shape,
                                                       to_double(pose.morph_weight(bound.morph)));
  }
  // Moving a node can run a script that frees another, so each is looked up as it is set.
  for (const auto& [id, joint, channels] : nodes_) {
    const auto& [rotation, translation, scale] = joints[joint];
    if (const gd::Node3D node(id); node && channels.translation) {
      node.set_position(std::bit_cast<gd::Vector3>(translation));
    }
    if (const gd::Node3D node(id); node && channels.rotation) {
      node.set_quaternion(std::bit_cast<gd::Quaternion>(rotation));
    }
    if (const gd::Node3D node(id); node && channels.scale) {
      node.set_scale(std::bit_cast<gd::Vector3>(scale));
    }
  }
}

}  // namespace tactus::godot
