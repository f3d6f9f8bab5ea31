#include "scene/pose_writer.hpp"

#include <algorithm>
#include <bit>

#include "errors.hpp"
#include "prefetcher.hpp"
#include "scene/imported_joints.hpp"
#include "tactus/math/real.hpp"
#include "tactus/playback/character.hpp"

namespace tactus::godot {
namespace {

JointChannels animated_by_any(std::span<const Clip* const> clips,
                              std::span<const JointChannels> modified, std::size_t joint) {
  JointChannels any = modified.empty() ? JointChannels() : modified[joint];
  for (const Clip* clip : clips) {
    const JointChannels own = clip->animates_joint(joint);
    any = {any.translation || own.translation, any.rotation || own.rotation,
           any.scale || own.scale};
  }
  return any;
}

bool has_any(const JointChannels& channels) {
  return channels.translation || channels.rotation || channels.scale;
}

/// By its name, or else by its place: each importer has its own way to name repeated ones.
std::int64_t find_blend_shape(const gd::MeshInstance3D& mesh, const Rig& rig, std::size_t morph) {
  std::int64_t place = 0;
  std::int64_t count = 0;
  for (std::size_t other = 0; other < rig.morph_count(); ++other) {
    const bool is_sibling = rig.morph_joint(other) == rig.morph_joint(morph);
    place += is_sibling && other < morph ? 1 : 0;
    count += is_sibling ? 1 : 0;
  }
  const std::int64_t named = mesh.find_blend_shape_by_name(rig.morph_name(morph));
  const bool has_as_many = mesh.call("get_blend_shape_count").as<std::int64_t>() == count;
  return named < 0 && has_as_many ? place : named;
}

}  // namespace

AnimatedRig::AnimatedRig(const Library& library, std::span<const Pack> packs)
    : rig(library.rig()), rigged_pack(*std::ranges::find_if(packs, [&](const Pack& pack) {
        return pack.rig().is_copy_of(rig);
      })) {
  std::vector<const Clip*> clips;
  for (const Pack& pack : packs) {
    for (const Clip& clip : pack.clips()) {
      clips.push_back(&clip);
    }
    const std::vector<Graph> graphs = or_refuse(character_of(pack)).graphs;
    leaves_idle_bones |=
        std::ranges::count(graphs, Graph::Rules::godot_normalized, &Graph::rules) != 0;
  }
  modified.resize(library.modifier_inputs().empty() ? 0 : rig.joint_count());
  for (std::size_t joint = 0; joint < modified.size(); ++joint) {
    modified[joint] = library.modified_channels(joint);
  }
  for (std::size_t joint = 0; joint < rig.joint_count(); ++joint) {
    const JointChannels any = animated_by_any(clips, modified, joint);
    if (has_any(any)) {
      joints.emplace_back(joint, any);
    }
  }
  for (std::size_t morph = 0; morph < rig.morph_count(); ++morph) {
    if (std::ranges::any_of(clips, [&](auto* clip) { return clip->animates_morph(rig, morph); })) {
      morphs.push_back(morph);
    }
  }
}

void PoseWriter::bind() {
  is_bound_ = true;
  skeletons_.clear();
  nodes_.clear();
  morphs_.clear();
  const Rig& rig = animated_.rig;
  const std::vector<JointTarget> targets = find_joint_targets(animated_.rigged_pack, scene_.root());
  const auto attempt = [&](std::size_t joint, auto work) {
    try {
      work();
    } catch (const InputError& refusal) {
      // One error for a missing skeleton, and not one for each of its bones.
      const std::string_view skeleton = skeleton_of(rig, joint);
      scene_.report(std::string(skeleton.empty() ? rig.joint_name(joint) : skeleton),
                    refusal.what());
    }
  };
  for (const std::pair<std::size_t, JointChannels>& joint : animated_.joints) {
    attempt(joint.first, [&] { bind_joint(targets[joint.first], joint.first, joint.second); });
  }
  // In the engine's order, which the processor can then fetch ahead in.
  for (Skeleton& skeleton : skeletons_) {
    std::ranges::sort(skeleton.bones, {}, &Bone::bone);
  }
  for (const std::size_t morph : animated_.morphs) {
    const std::size_t joint = rig.morph_joint(morph);
    attempt(joint, [&] { bind_morph(targets[joint], morph); });
  }
}

void PoseWriter::bind_joint(const JointTarget& target, std::size_t joint, JointChannels channels) {
  if (target.object == gd::ObjectId()) {
    const std::string_view skeleton = skeleton_of(animated_.rig, joint);
    if (skeleton.empty()) {
      refuse("no bone or 3D node under the root has that name");
    }
    static_cast<void>(scene_.require(skeleton));
    refuse("it is not a Skeleton3D with a bone named ", quote(animated_.rig.joint_name(joint)));
  }
  if (target.bone < 0) {
    remember_rest(gd::Object(target.object));
    nodes_.push_back({target.object, joint, channels});
    return;
  }
  if (skeletons_.empty() || skeletons_.back().id != target.object) {
    skeletons_.push_back({target.object});
  }
  skeletons_.back().bones.push_back({static_cast<std::uint16_t>(joint),
                                     channels,
                                     {},
                                     {},
                                     static_cast<std::int32_t>(target.bone)});
}

void PoseWriter::bind_morph(const JointTarget& target, std::size_t morph) {
  const Rig& rig = animated_.rig;
  const gd::MeshInstance3D mesh(target.mesh);
  const std::int64_t blend_shape = mesh ? find_blend_shape(mesh, rig, morph) : -1;
  if (blend_shape < 0) {
    refuse("it is not a MeshInstance3D with a blend shape named ", quote(rig.morph_name(morph)));
  }
  morphs_.push_back({mesh.id(), morph, blend_shape});
}

std::array<std::span<const std::byte>, 3> PoseWriter::working_set() const {
  if (skeletons_.empty()) {
    return {};
  }
  return {std::as_bytes(std::span(skeletons_)), std::as_bytes(std::span(skeletons_[0].bones)),
          std::as_bytes(std::span(clips_))};
}

void PoseWriter::write_bones(std::span<const RealTransform> joints, JointChannels Bone::*wanted) {
  const Prefetcher::Interleaved prefetcher;
  for (const Skeleton& bound : skeletons_) {
    const gd::Skeleton3D skeleton(bound.id);

    // A channel at a time. The first pass then waits for several bones' memory at once.
    for (const Bone& bone : bound.bones) {
      if ((bone.*wanted).rotation) {
        const auto rotation = std::bit_cast<gd::Quaternion>(joints[bone.joint].rotation);
        skeleton.set_bone_pose_rotation(bone.bone, rotation);
        prefetcher.fetch_some();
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
                       std::span<const Clip* const> clips, std::optional<Frame> frame) {
  if (frame == Frame::physics) {
    write_nodes(joints, frame);
    return;
  }
  const auto is_freed = [](const auto& bound) { return !gd::Object(bound.id); };
  const bool is_unbound = !is_bound_ || std::ranges::any_of(skeletons_, is_freed) ||
                          std::ranges::any_of(nodes_, is_freed) ||
                          std::ranges::any_of(morphs_, is_freed);
  if (is_unbound) {
    scene_.has_new_targets |= is_bound_;
    bind();
  }
  const bool has_changed = is_unbound || !std::ranges::equal(clips, clips_);
  if (has_changed) {
    clips_.assign(clips.begin(), clips.end());
    for (Skeleton& skeleton : skeletons_) {
      for (Bone& bone : skeleton.bones) {
        bone.moving = animated_by_any(clips, animated_.modified, bone.joint);
        bone.changed =
            has_any(bone.moving) || !animated_.leaves_idle_bones ? bone.channels : JointChannels();
      }
    }
  }
  write_bones(joints, has_changed ? &Bone::changed : &Bone::moving);
  for (const Morph& bound : morphs_) {
    gd::MeshInstance3D(bound.id).set_blend_shape_value(bound.blend_shape,
                                                       to_double(pose.morph_weight(bound.morph)));
  }
  write_nodes(joints, frame);
}

void PoseWriter::update_skeletons() const {
  // A script that this runs may rebind the list.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (std::size_t index = 0; index < skeletons_.size(); ++index) {
    if (const gd::Skeleton3D skeleton(skeletons_[index].id);
        skeleton && skeleton.is_inside_tree()) {
      skeleton.call("notification", gd::Skeleton3D::notification_update_skeleton);
    }
  }
}

void PoseWriter::write_nodes(std::span<const RealTransform> joints, std::optional<Frame> frame) {
  // Moving a node can run a script that frees another, so each is looked up as it is set.
  for (const auto& [id, joint, channels] : nodes_) {
    if (frame && is_interpolated_by_engine(gd::Object(id)) != (frame == Frame::physics)) {
      continue;
    }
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
