#include "bake/proportions.hpp"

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
    if (scale < 0.002 && peaks[joint].local_scale > 100 * scale) {
      rest.local[joint].scale = peaks[joint].largest_local_scale;
    }
  }
  update_model(rest, model);
  return rest;
}

/// Joints that are bound to a skin or animated. Lights, cameras and scenery are not the rig.
std::vector<bool> find_skeleton(const Model& model) {
  std::vector<bool> skeleton(model.joints.size());
  for (const source::Skin& skin : model.skins) {
    for (const source::Skin::Binding& binding : skin.bindings) {
      skeleton[binding.joint] = true;
    }
  }
  for (const source::Clip& clip : model.clips) {
    for (const source::Track& track : clip.tracks) {
      const bool is_morph = track.channel == source::Channel::morph_weight;
      skeleton[is_morph ? model.morphs[track.target].joint : track.target] = true;
    }
  }
  return skeleton;
}

std::vector<bool> with_descendants(std::vector<bool> joints, const Model& model) {
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    const std::optional<std::size_t> parent = model.joints[joint].parent;
    joints[joint] = joints[joint] || (parent && joints[*parent]);
  }
  return joints;
}

/// Sets each joint's reach from the vertices that it moves, and returns the box around them all.
Box measure_meshes(const Model& model, const ExactPose& pose, const std::vector<bool>& moving,
                   std::vector<Proportions::Joint>& joints) {
  Box all;
  const auto include = [&](std::size_t joint, const Matrix& to_model, const Box& box) {
    if (!moving[joint] || box.empty()) {
      return;
    }
    for (const Vector& corner : box.corners()) {
      const Vector point = source::transform_point(to_model, corner);
      const double distance = source::distance(point, source::position(pose.model[joint]));
      joints[joint].reach = std::max(joints[joint].reach, distance);
      all.include(point);
    }
  };
  std::vector<MeshBoxes> meshes(model.meshes.size());
  std::ranges::transform(model.meshes, meshes.begin(), boxes_of);
  for (const source::MeshInstance& instance : model.instances) {
    if (!instance.skin) {
      include(instance.joint, pose.model[instance.joint], meshes[instance.mesh].whole);
      continue;
    }
    for (const auto& [index, box] : meshes[instance.mesh].by_binding) {
      const source::Skin::Binding& binding = model.skins[*instance.skin].bindings[index];
      include(binding.joint, source::multiply(pose.model[binding.joint], binding.inverse_bind),
              box);
    }
  }
  return all;
}

double size_of_rig(const ExactPose& pose, const std::vector<bool>& skeleton, const Box& meshes) {
  Box joints;
  double farthest = 0;
  for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
    if (skeleton[joint]) {
      const Vector position = source::position(pose.model[joint]);
      joints.include(position);
      farthest = std::max(farthest, source::largest_magnitude(position));
    }
  }
  // A door has one joint, so its mesh must count. A lone point is taken to be in metres.
  const double size = std::max(joints.longest_side(), meshes.longest_side() / 4);
  const bool is_point = meshes.longest_side() == 0 && size <= farthest * 1e-6;
  return is_point ? 2 : size;
}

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
  std::vector<bool> skeleton = find_skeleton(model);
  if (std::ranges::count(skeleton, true) == 0) {
    skeleton.flip();
  }
  Proportions proportions;
  std::vector<Proportions::Joint>& joints = proportions.joints;
  joints.resize(model.joints.size());
  const Box meshes = measure_meshes(model, pose, with_descendants(skeleton, model), joints);
  proportions.rig_size = size_of_rig(pose, skeleton, meshes);

  for (std::size_t index = 0; index < joints.size(); ++index) {
    const std::optional<std::size_t> parent = model.joints[index].parent;
    // A joint that grows a lot must still fit a stored basis. One that is hidden for good, by a
    // scale of next to nothing, has no size of its own.
    const double scale =
        std::max(source::largest_scale(pose.model[index]), peaks[index].model_scale / 16);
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
