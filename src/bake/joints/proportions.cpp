#include "bake/joints/proportions.hpp"

#include <limits>
#include <map>

#include "source/geometry.hpp"

namespace tactus::detail {
namespace {

using source::Matrix;
using source::Model;
using source::Vector;

class Box {
 public:
  void include(const Vector& point) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      low_[axis] = std::min(low_[axis], point[axis]);
      high_[axis] = std::max(high_[axis], point[axis]);
    }
  }

  [[nodiscard]] bool empty() const { return low_[0] > high_[0]; }

  [[nodiscard]] double longest_side() const {
    return empty() ? 0 : source::largest_magnitude(source::weighted_sum(1, high_, -1, low_));
  }

  /// The box must not be empty.
  [[nodiscard]] std::array<Vector, 8> corners() const {
    std::array<Vector, 8> corners{};
    for (std::size_t i = 0; i < corners.size(); ++i) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        corners[i][axis] = ((i >> axis) & 1) != 0 ? high_[axis] : low_[axis];
      }
    }
    return corners;
  }

 private:
  static constexpr double infinity = std::numeric_limits<double>::infinity();

  Vector low_{infinity, infinity, infinity};
  Vector high_{-infinity, -infinity, -infinity};
};

/// Boxes in a mesh's own space, so that each use of it costs the same however large it is.
struct MeshBoxes {
  Box whole;
  std::map<std::uint32_t, Box> by_binding;
};

MeshBoxes boxes_of(const source::Mesh& mesh) {
  constexpr double telling_weight = 0.2;
  MeshBoxes boxes;
  for (const source::Surface& surface : mesh.surfaces) {
    for (const Vector& position : surface.positions) {
      boxes.whole.include(position);
    }
    for (const source::Influence& influence : surface.influences) {
      if (influence.weight >= telling_weight) {
        boxes.by_binding[influence.binding].include(surface.positions[influence.vertex]);
      }
    }
  }
  return boxes;
}

/// The rest pose, with joints that rest at a scale near zero shown at the size they grow to.
ExactPose shown_pose(const Model& model, ExactPose rest, std::span<const JointPeaks> peaks) {
  for (std::size_t joint = 0; joint < peaks.size(); ++joint) {
    const double scale = source::largest_magnitude(rest.local[joint].scale);
    if (scale < 0.02 && peaks[joint].local_scale() > 50 * scale) {
      rest.local[joint].scale = peaks[joint].largest_local_scale;
    }
  }
  update_model(rest, model);
  return rest;
}

/// What moves as one: a skin, or an animated joint with all that hangs from it.
struct MovingPart {
  Box joints;
  Box meshes;

  /// A door or a ball has one pivot, so only its mesh gives it a size.
  [[nodiscard]] double size() const {
    const double joints_size = joints.longest_side();
    const double meshes_size = meshes.longest_side();
    return joints_size < meshes_size / 100 ? meshes_size : std::max(joints_size, meshes_size / 4);
  }
};

std::vector<bool> find_animated(const Model& model) {
  std::vector<bool> animated(model.joints.size(), model.clips.empty());
  for (const source::Clip& clip : model.clips) {
    for (const source::Track& track : clip.tracks) {
      const bool is_morph = track.channel == source::Channel::morph_weight;
      animated[is_morph ? model.morphs[track.target].joint : track.target] = true;
    }
  }
  return animated;
}

/// Measures each moving part apart, so that a camera or a second character across the room does not
/// loosen the tolerance.
class MovingParts {
 public:
  /// Also raises each joint's reach to the vertices that it moves.
  MovingParts(const Model& model, const ExactPose& pose, std::vector<Proportions::Joint>& joints)
      : pose_(pose), joints_(joints), skins_(model.skins.size()) {
    add_joints(model);
    add_meshes(model);
  }

  /// That of the largest skin, or failing that of the largest other moving part.
  [[nodiscard]] double rig_size(double farthest_travel) const {
    double skinned = 0;
    for (const MovingPart& skin : skins_) {
      skinned = std::max(skinned, skin.size());
    }
    double rigid = 0;
    for (const auto& [top, moving] : rigid_) {
      rigid = std::max(rigid, moving.size());
    }
    const double rounding_noise = 5e-7 * std::min(farthest_travel, 1.0);
    for (const double size : {skinned, rigid, all_animated_.longest_side()}) {
      if (size > rounding_noise) {
        return size;
      }
    }
    return 2;  // A lone point is taken to be in metres.
  }

 private:
  void add_joints(const Model& model) {
    const std::vector<bool> animated = find_animated(model);
    for (std::size_t joint = 0; joint < model.joints.size(); ++joint) {
      const std::optional<std::size_t> parent = model.joints[joint].parent;
      tops_.push_back(parent ? tops_[*parent] : std::nullopt);
      if (animated[joint]) {
        tops_[joint] = tops_[joint].value_or(joint);
        rigid_[*tops_[joint]].joints.include(source::position(pose_.model[joint]));
        all_animated_.include(source::position(pose_.model[joint]));
      }
    }
    for (std::size_t skin = 0; skin < skins_.size(); ++skin) {
      for (const source::Skin::Binding& binding : model.skins[skin].bindings) {
        skins_[skin].joints.include(source::position(pose_.model[binding.joint]));
      }
    }
  }

  void add_meshes(const Model& model) {
    std::vector<MeshBoxes> meshes(model.meshes.size());
    std::ranges::transform(model.meshes, meshes.begin(), boxes_of);
    for (const source::MeshInstance& instance : model.instances) {
      const MeshBoxes& boxes = meshes[instance.mesh];
      if (instance.skin) {
        for (const auto& [index, box] : boxes.by_binding) {
          const source::Skin::Binding& binding = model.skins[*instance.skin].bindings[index];
          add_box(skins_[*instance.skin], binding.joint, binding.inverse_bind, box);
        }
      } else if (tops_[instance.joint] && !boxes.whole.empty()) {
        add_box(rigid_[*tops_[instance.joint]], instance.joint, source::identity, boxes.whole);
      }
    }
  }

  void add_box(MovingPart& moving, std::size_t joint, const Matrix& to_joint, const Box& box) {
    const Matrix to_model = source::multiply(pose_.model[joint], to_joint);
    for (const Vector& corner : box.corners()) {
      const Vector point = source::transform_point(to_model, corner);
      const double distance = source::distance(point, source::position(pose_.model[joint]));
      joints_[joint].reach = std::max(joints_[joint].reach, distance);
      moving.meshes.include(point);
    }
  }

  const ExactPose& pose_;
  std::vector<Proportions::Joint>& joints_;
  std::vector<MovingPart> skins_;

  /// For each joint, the highest animated one at or above it, which keys `rigid_`.
  std::vector<std::optional<std::size_t>> tops_;
  std::map<std::size_t, MovingPart> rigid_;
  Box all_animated_;
};

}  // namespace

double Proportions::error(const ExactPose& exact, const ExactPose& approximate) const {
  double worst = 0;
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    const Matrix& truth = exact.model[joint];
    Matrix difference{};
    double basis_squared = 0;
    for (std::size_t row = 0; row < 3; ++row) {
      difference[row] = source::weighted_sum(1, truth[row], -1, approximate.model[joint][row]);
      for (std::size_t column = 0; column < 3; ++column) {
        basis_squared += difference[row][column] * difference[row][column];
      }
    }
    const double scale = std::max(joints[joint].scale, source::largest_scale(truth));
    const double at_joint = source::length(source::position(difference));
    worst = std::max(worst, at_joint + std::sqrt(basis_squared) / scale * joints[joint].reach);
  }
  for (std::size_t morph = 0; morph < exact.morphs.size(); ++morph) {
    const double difference = std::abs(exact.morphs[morph] - approximate.morphs[morph]);
    worst = std::max(worst, difference / std::max(1.0, std::abs(exact.morphs[morph])) * rig_size);
  }
  return worst;
}

Proportions measure_proportions(const Model& model, const ExactPose& rest,
                                std::span<const JointPeaks> peaks) {
  const ExactPose pose = shown_pose(model, rest, peaks);
  Proportions proportions;
  std::vector<Proportions::Joint>& joints = proportions.joints;
  joints.resize(model.joints.size());
  const double farthest = std::ranges::max(peaks, {}, &JointPeaks::model_position).model_position;
  proportions.rig_size = MovingParts(model, pose, joints).rig_size(farthest);

  for (std::size_t index = 0; index < joints.size(); ++index) {
    const std::optional<std::size_t> parent = model.joints[index].parent;
    // A joint that is hidden for good, by a scale of next to nothing, has no size of its own.
    const double scale = source::largest_scale(pose.model[index]);
    const double parent_scale = parent ? joints[*parent].scale : 1;
    joints[index].scale = scale > 1e-20 ? scale : parent_scale;
    joints[index].reach = std::max(joints[index].reach, proportions.rig_size / 4);
    joints[index].lever = joints[index].reach;
  }
  for (std::size_t index = joints.size(); index-- > 0;) {
    if (const std::optional<std::size_t> parent = model.joints[index].parent) {
      const double through_child = peaks[index].distance_to_parent + joints[index].lever;
      joints[*parent].lever = std::max(joints[*parent].lever, through_child);
    }
  }
  return proportions;
}

}  // namespace tactus::detail
