#pragma once

#include <span>
#include <vector>

#include "playback/library/library_data.hpp"

namespace tactus::detail {

/// A local pose as modifiers work on it. It has no model pose. It carries points along the
/// hierarchy instead, which visits only a few joints and is right under any scale.
///
/// Joints are those of the whole rig, even if the pose is of a pruned one.
class PoseEditor {
 public:
  /// `slots` has each joint's slot in its block's first row.
  PoseEditor(const RigData& rig, std::vector<std::uint32_t> slots)
      : rig_(rig), slots_(std::move(slots)), joints_(slots_.size()) {
    turned_.reserve(slots_.size());
  }

  void begin(const LibraryData& library, std::int32_t* values) {
    rests_ = library.rest_joints;
    values_ = values;
    ++pose_number_;
  }

  [[nodiscard]] const RigData& rig() const { return rig_; }
  [[nodiscard]] Joint parent(Joint joint) const { return rig_.joints[index(joint)].parent; }
  [[nodiscard]] const JointTransform& rest(Joint joint) const { return rests_[index(joint)]; }

  const JointTransform& at(Joint joint) {
    Loaded& loaded = joints_[index(joint)];
    if (loaded.pose_number != pose_number_) {
      loaded.transform = JointTransform::load(values_ + slots_[index(joint)]);
      loaded.pose_number = pose_number_;
    }
    return loaded.transform;
  }

  // From a joint's space up to that of one above it, or back down. A vector's length may change.
  q28::Vector point_up(Joint joint, Joint above, q28::Vector point);
  q28::Vector vector_up(Joint joint, Joint above, q28::Vector vector);
  q28::Vector point_down(Joint above, Joint joint, const q28::Vector& point);
  q28::Vector vector_down(Joint above, Joint joint, const q28::Vector& vector);

  /// Where a joint is in the model's space, and how its own space is turned there.
  q28::Vector position(Joint joint) {
    return point_up(parent(joint), no_parent, at(joint).translation);
  }
  q28::Rotation space_rotation(Joint joint);

  q28::Rotation model_rotation(Joint joint) {
    return space_rotation(parent(joint)) * at(joint).rotation;
  }
  void set_model_rotation(Joint joint, const q28::Rotation& rotation) {
    set_rotation(joint, inverse(space_rotation(parent(joint))) * rotation);
  }

  /// A point of the model's space in stored units. One beyond their range is drawn in towards a
  /// joint, which keeps its direction from there.
  q28::Vector stored_point(const Vec3& point, Joint seen_from);

  void set_rotation(Joint joint, const q28::Rotation& rotation);
  void set_translation(Joint joint, const q28::Vector& translation);
  void set_scale(Joint joint, const q28::Vector& scale);

  /// Keeps only a share of each turn that has been made since the last call.
  void apply_weight(q28::Number weight);

 private:
  struct Loaded {
    JointTransform transform;
    std::uint64_t pose_number = 0;

    /// Whether `turned_` has it.
    bool is_turned = false;
  };

  static std::size_t index(Joint joint) { return static_cast<std::size_t>(joint); }

  void store(Joint joint, std::size_t row, const q28::Vector& vector);
  void store_rotation(Joint joint);

  const RigData& rig_;
  std::vector<std::uint32_t> slots_;
  std::span<const JointTransform> rests_;
  std::int32_t* values_ = nullptr;
  std::uint64_t pose_number_ = 0;
  std::vector<Loaded> joints_;

  /// Each with its rotation before. The pose's values have that until apply_weight().
  std::vector<std::pair<Joint, q28::Rotation>> turned_;
};

}  // namespace tactus::detail
