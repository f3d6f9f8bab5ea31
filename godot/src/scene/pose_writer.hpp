#pragma once

#include <array>
#include <span>
#include <vector>

#include "scene/joint_targets.hpp"
#include "tactus/pack/pack.hpp"
#include "tactus/playback/library.hpp"
#include "tactus/pose/local_pose.hpp"

namespace tactus::godot {

/// What any clip or modifier of a library animates. Nothing else is ever set.
struct AnimatedRig {
  AnimatedRig(const Library& library, std::span<const Pack> packs);

  [[nodiscard]] bool is_empty() const { return joints.empty() && morphs.empty(); }

  Rig rig;

  /// The pack that the rig is from.
  Pack rigged_pack;
  std::vector<std::pair<std::size_t, JointChannels>> joints;
  std::vector<std::size_t> morphs;

  /// By joint. Empty if there are no modifiers.
  std::vector<JointChannels> modified;

  /// A tree that is not deterministic leaves a bone as it is while no clip animates it.
  bool leaves_idle_bones = false;
};

/// Sets a pose on bones, nodes and blend shapes.
class PoseWriter {
 public:
  PoseWriter(Scene& scene, const AnimatedRig& animated) : scene_(scene), animated_(animated) {}

  /// It sets the bones that `clips` or modifiers animate. The others are set once, when those clips
  /// change, and are then left to the game. For a pose between ticks, it sets only what that frame
  /// draws.
  void write(const LocalPose& pose, std::span<const RealTransform> joints,
             std::span<const Clip* const> clips, std::optional<Frame> frame);
  void unbind() { is_bound_ = false; }

  /// What most writes read, for prefetching.
  [[nodiscard]] std::array<std::span<const std::byte>, 3> working_set() const;

  /// Brings skins and BoneAttachment3D nodes up to date. After the last _process(), the engine
  /// would not do that until the next frame.
  void update_skeletons() const;

 private:
  struct Bone {
    std::uint16_t joint = 0;

    /// What any clip animates, and what the present ones do.
    JointChannels channels;
    JointChannels moving;

    /// What to set when those clips have changed.
    JointChannels changed;
    std::int32_t bone = 0;
  };

  struct Skeleton {
    gd::ObjectId id{};
    std::vector<Bone> bones;
  };

  struct Node {
    gd::ObjectId id{};
    std::size_t joint = 0;
    JointChannels channels;
  };

  struct Morph {
    gd::ObjectId id{};
    std::size_t morph = 0;
    std::int64_t blend_shape = 0;
  };

  void bind();
  void bind_joint(const JointTarget& target, std::size_t joint, JointChannels channels);
  void bind_morph(const JointTarget& target, std::size_t morph);
  void write_bones(std::span<const RealTransform> joints, JointChannels Bone::*wanted);
  void write_nodes(std::span<const RealTransform> joints, std::optional<Frame> frame);

  Scene& scene_;
  const AnimatedRig& animated_;
  bool is_bound_ = false;
  std::vector<const Clip*> clips_;
  std::vector<Skeleton> skeletons_;
  std::vector<Node> nodes_;
  std::vector<Morph> morphs_;
};

}  // namespace tactus::godot
