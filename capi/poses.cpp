#include <algorithm>
#include <bit>

#include "handles.hpp"
#include "tactus/pose/poser.hpp"
#include "values.hpp"

using namespace tactus;
using namespace tactus::capi;

struct tactus_pose {  // NOLINT(readability-identifier-naming)
  Poser poser;
  LocalPose local;
  ModelPose model;

  // In the C++ types, on their way to the caller's arrays.
  std::vector<RealTransform> transforms;
  std::vector<Matrix3x4<float>> palette;
};

namespace {

const ModelPose& model_of(const tactus_pose* pose) {
  return require(pose, "the pose").model;
}

template <typename To, typename From>
void copy_bits(const std::vector<From>& from, std::span<To> to) {
  std::ranges::transform(from, to.begin(),
                         [](const From& item) { return std::bit_cast<To>(item); });
}

}  // namespace

tactus_status tactus_pose_create(const tactus_library* library, tactus_pose** pose) {
  return create(pose, [&] {
    const Rig& rig = library_of(library).rig();
    tactus_pose made{Poser(rig), LocalPose(rig), ModelPose(rig)};
    take(made.poser.to_model(made.local, made.model));
    return made;
  });
}

void tactus_pose_free(tactus_pose* pose) {
  delete pose;
}

tactus_status tactus_pose_update(tactus_pose* pose, const tactus_sample* sample) {
  return guard([&] {
    tactus_pose& own = require(pose, "the pose");
    take(own.poser.blend(sample_of(sample), own.local));
    take(own.poser.to_model(own.local, own.model));
  });
}

tactus_status tactus_pose_position(const tactus_pose* pose, size_t joint, tactus_vec3* position) {
  return guard([&] {
    const ModelPose& model = model_of(pose);
    result(position) =
        to_c(model.position(require_index(joint, model.rig().joint_count(), "joint")));
  });
}

tactus_status tactus_pose_morph_weight(const tactus_pose* pose, size_t morph,
                                       tactus_fixed* weight) {
  return guard([&] {
    const ModelPose& model = model_of(pose);
    result(weight) =
        model.morph_weight(require_index(morph, model.rig().morph_count(), "morph")).raw();
  });
}

tactus_status tactus_pose_checksum(const tactus_pose* pose, uint64_t* checksum) {
  return guard([&] { result(checksum) = model_of(pose).checksum(); });
}

tactus_status tactus_pose_local_transforms(tactus_pose* pose, tactus_transform* transforms,
                                           size_t* count) {
  return guard([&] {
    const std::span room = require_room(transforms, count, model_of(pose).rig().joint_count());
    pose->transforms.resize(room.size());
    pose->local.to_real(pose->transforms);
    copy_bits(pose->transforms, room);
  });
}

tactus_status tactus_pose_model_matrices(const tactus_pose* pose, tactus_matrix* matrices,
                                         size_t* count) {
  return guard([&] {
    const ModelPose& model = model_of(pose);
    const std::span room = require_room(matrices, count, model.rig().joint_count());
    for (std::size_t joint = 0; joint < room.size(); ++joint) {
      const Matrix3x4<double> matrix = model.matrix(joint);
      for (std::size_t row = 0; row < matrix.size(); ++row) {
        std::ranges::transform(matrix[row], room[joint].rows[row],
                               [](double cell) { return static_cast<float>(cell); });
      }
    }
  });
}

tactus_status tactus_pose_skinning_matrices(tactus_pose* pose, const tactus_pack* pack, size_t skin,
                                            tactus_matrix* matrices, size_t* count) {
  return guard([&] {
    const ModelPose& model = model_of(pose);
    const std::span<const Skin> skins = pack_of(pack).skins();
    const Skin& chosen = skins[require_index(skin, skins.size(), "skin")];
    const std::span room = require_room(matrices, count, chosen.bindings.size());
    pose->palette.resize(room.size());
    take(pose->poser.skinning_matrices(model, chosen, pose->palette));
    copy_bits(pose->palette, room);
  });
}
