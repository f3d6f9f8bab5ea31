#include "demo/figure.hpp"

#include "source/geometry.hpp"
#include "tactus/math/real.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::apps {
namespace {

using source::Vector;
using source::weighted_sum;

std::vector<Vector> morphed(const source::Surface& surface, const ModelPose& pose,
                            std::size_t first_morph) {
  std::vector<Vector> positions = surface.positions;
  for (std::size_t target = 0; target < surface.morph_offsets.size(); ++target) {
    const double weight = to_double(pose.morph_weight(first_morph + target));
    const std::vector<Vector>& offsets = surface.morph_offsets[target];
    for (std::size_t vertex = 0; vertex < offsets.size(); ++vertex) {
      positions[vertex] = weighted_sum(1, positions[vertex], weight, offsets[vertex]);
    }
  }
  return positions;
}

std::vector<Vector> skinned(const std::vector<Vector>& positions, const source::Surface& surface,
                            std::span<const Matrix3x4<float>> palette) {
  std::vector<Vector> moved(positions.size());
  for (const source::Influence& influence : surface.influences) {
    source::Matrix matrix{};
    for (std::size_t row = 0; row < matrix.size(); ++row) {
      std::ranges::copy(palette[influence.binding][row], matrix[row].begin());
    }
    const Vector position = source::transform_point(matrix, positions[influence.vertex]);
    moved[influence.vertex] = weighted_sum(1, moved[influence.vertex], influence.weight, position);
  }
  return moved;
}

/// Each bone as three crossed spikes, so that it shows from any side.
std::vector<Face> bone_faces(const ModelPose& pose) {
  std::vector<Face> faces;
  for (std::size_t joint = 0; joint < pose.rig().joint_count(); ++joint) {
    const Vector tip = source::position(pose.matrix(joint));
    const Vector base = source::position(pose.matrix(pose.rig().parent(joint).value_or(joint)));
    for (std::size_t axis = 0; axis < 3; ++axis) {
      Vector width{};
      width[axis] = source::distance(base, tip) / 10;
      faces.push_back({{weighted_sum(1, base, 1, width), weighted_sum(1, base, -1, width), tip}});
    }
  }
  return faces;
}

}  // namespace

Result<std::vector<Face>> posed_faces(const source::Model& model, const Pack& pack,
                                      const ModelPose& pose) {
  const Poser poser(pack.rig());
  std::vector<Face> faces;
  std::vector<Matrix3x4<float>> palette;
  for (std::size_t part = 0; part < model.instances.size(); ++part) {
    const source::MeshInstance& instance = model.instances[part];
    if (instance.skin) {
      const Skin& skin = pack.skins()[*instance.skin];
      palette.resize(skin.bindings.size());
      if (const Result<void> written = poser.skinning_matrices(pose, skin, palette); !written) {
        return fail(written.error());
      }
    }
    for (const source::Surface& surface : model.meshes[instance.mesh].surfaces) {
      std::vector<Vector> positions = morphed(surface, pose, instance.first_morph);
      if (instance.skin) {
        positions = skinned(positions, surface, palette);
      } else {
        const source::Matrix carrier = pose.matrix(instance.joint);
        for (Vector& position : positions) {
          position = source::transform_point(carrier, position);
        }
      }
      for (const auto& [a, b, c] : surface.triangles) {
        faces.push_back({{positions[a], positions[b], positions[c]}, part});
      }
    }
  }
  return faces.empty() ? bone_faces(pose) : faces;
}

}  // namespace tactus::apps
