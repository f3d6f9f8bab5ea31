#include "runtime/entity_values.hpp"
#include "runtime/handles.hpp"

using namespace tactus;
using namespace tactus::capi;

static_assert(TACTUS_LAYER_ADD == static_cast<int>(BlendMode::add));

struct tactus_joint_mask {
  JointMask mask;
};

namespace {

const ModelPose& model_of(const tactus_pose* pose) {
  return require(pose, "the pose").model;
}

Layer layer_from_c(const tactus_layer& layer) {
  return {.clip = &clip_of(layer.clip),
          .position = from_c(layer.position),
          .weight = from_c(layer.weight),
          .mode = require_choice(layer.mode, BlendMode::add, "a mode of a layer"),
          .mask = layer.mask != nullptr ? &layer.mask->mask : nullptr,
          .reference = layer.reference != nullptr ? &layer.reference->local : nullptr,
          .variables = layer.variables != nullptr ? &layer.variables->memory : nullptr};
}

}  // namespace

tactus_status tactus_pose_create(const tactus_library* library, tactus_pose** pose) {
  return create(pose, [&] {
    const Rig& rig = library_of(library).rig();
    tactus_pose made{Poser(rig), LocalPose(rig), ModelPose(rig), LocalPose(rig)};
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
    result(position) = to_c(model.position(require_joint(model.rig(), joint)));
  });
}

tactus_status tactus_pose_basis(const tactus_pose* pose, size_t joint, tactus_vec3* axes) {
  return guard([&] {
    const ModelPose& model = model_of(pose);
    std::ranges::transform(model.basis(require_joint(model.rig(), joint)), &result(axes),
                           [](const Vec3& axis) { return to_c(axis); });
  });
}

tactus_status tactus_pose_local(const tactus_pose* pose, size_t joint, tactus_vec3* translation,
                                tactus_quat* rotation, tactus_vec3* scale) {
  return guard([&] {
    require_joint(model_of(pose).rig(), joint);
    result(translation) = to_c(pose->local.translation(joint));
    result(rotation) = to_c(pose->local.rotation(joint));
    result(scale) = to_c(pose->local.scale(joint));
  });
}

tactus_status tactus_pose_morph_weight(const tactus_pose* pose, size_t morph,
                                       tactus_fixed* weight) {
  return guard([&] {
    const ModelPose& model = model_of(pose);
    result(weight) = model.morph_weight(require_morph(model.rig(), morph)).raw();
  });
}

tactus_status tactus_pose_checksum(const tactus_pose* pose, uint64_t* checksum) {
  return guard([&] { result(checksum) = model_of(pose).checksum(); });
}

tactus_status tactus_pose_set_local(tactus_pose* pose, size_t joint, const tactus_vec3* translation,
                                    const tactus_quat* rotation, const tactus_vec3* scale) {
  return guard([&] {
    require_joint(model_of(pose).rig(), joint);
    if (translation != nullptr) {
      pose->local.set_translation(joint, from_c(*translation));
    }
    if (rotation != nullptr) {
      pose->local.set_rotation(joint, from_c(*rotation));
    }
    if (scale != nullptr) {
      pose->local.set_scale(joint, from_c(*scale));
    }
    take(pose->poser.to_model(pose->local, pose->model));
  });
}

tactus_status tactus_pose_local_transforms(tactus_pose* pose, tactus_transform* transforms,
                                           size_t* count) {
  return guard([&] {
    const std::span room = require_room(transforms, count, model_of(pose).rig().joint_count());
    pose->local.to_real({same_layout<RealTransform>(room.data()), room.size()});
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
    const Skin& chosen = require_skin(pack_of(pack), skin, model.rig());
    const std::span room = require_room(matrices, count, chosen.bindings.size());
    take(pose->poser.skinning_matrices(model, chosen,
                                       {same_layout<Matrix3x4<float>>(room.data()), room.size()}));
  });
}

tactus_status tactus_joint_mask_create(const tactus_library* library, tactus_fixed weight,
                                       tactus_joint_mask** mask) {
  return create(mask, [&] {
    return tactus_joint_mask{JointMask(library_of(library).rig(), from_c(weight))};
  });
}

void tactus_joint_mask_free(tactus_joint_mask* mask) {
  delete mask;
}

tactus_status tactus_joint_mask_set(tactus_joint_mask* mask, size_t joint, tactus_fixed weight,
                                    int32_t is_branch) {
  return guard([&] {
    JointMask& own = require(mask, "the mask").mask;
    require_joint(own.rig(), joint);
    if (is_branch != 0) {
      own.set_branch(joint, from_c(weight));
    } else {
      own.set(joint, from_c(weight));
    }
  });
}

tactus_status tactus_joint_mask_weight(const tactus_joint_mask* mask, size_t joint,
                                       tactus_fixed* weight) {
  return guard([&] {
    const JointMask& own = require(mask, "the mask").mask;
    result(weight) = own.weight(require_joint(own.rig(), joint)).raw();
  });
}

tactus_status tactus_pose_blend(tactus_pose* pose, const tactus_layer* layers, size_t layer_count) {
  return guard([&] {
    tactus_pose& own = require(pose, "the pose");
    own.layers.resize(require_list(layers, layer_count, "the list of layers").size());
    for (std::size_t index = 0; index < layer_count; ++index) {
      own.layers[index] = layer_from_c(read_item(layers, index));
    }
    // Into the spare one, since the pose may be a layer's reference.
    take(own.poser.blend(own.layers, own.spare_local));
    std::swap(own.local, own.spare_local);
    take(own.poser.to_model(own.local, own.model));
  });
}
