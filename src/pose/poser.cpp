#include "tactus/pose/poser.hpp"

#include <algorithm>

#include "pack/pose_access.hpp"
#include "pose/blender.hpp"
#include "pose/euler/euler_blender.hpp"
#include "pose/kernel/model_layout.hpp"
#include "pose/stack_blender.hpp"

namespace tactus {
namespace {

using detail::PoseAccess;
using detail::RigData;

template <typename Holder>
bool fits(const Holder& holder, const RigData& rig) {
  return holder.rig().data().signature == rig.signature;
}

/// What is wrong with a call, if anything. It becomes words only then, since this runs for every
/// character.
struct Fault {
  const char* cause = nullptr;
  std::optional<std::size_t> layer;

  explicit operator bool() const { return cause != nullptr; }

  [[nodiscard]] Error error() const {
    return {layer ? "layer " + std::to_string(*layer) + ": " + cause : cause};
  }
};

const char* check_layer(const Layer& layer, const RigData& rig) {
  static_assert(Layer::max_weight == 1024, "The message below gives it.");
  if (layer.clip == nullptr) {
    return "it has no clip";
  }
  if (layer.clip->data().rig_signature != rig.signature) {
    return "its clip was baked for another rig";
  }
  if (layer.mask != nullptr && !fits(*layer.mask, rig)) {
    return "its mask belongs to another rig";
  }
  if (layer.reference != nullptr && !fits(*layer.reference, rig)) {
    return "its reference pose belongs to another rig";
  }
  if (rig.bedrock && layer.reference != nullptr) {
    return "a Bedrock rig takes no reference pose";
  }
  if (rig.bedrock && layer.variables != nullptr &&
      layer.variables->cells().size() != rig.bedrock->program.data().slot_names.size()) {
    return "its variables belong to another pack";
  }
  if (layer.mode == BlendMode::add) {
    return layer.weight < -1 || layer.weight > 1 ? "its weight must be from -1 to 1" : nullptr;
  }
  return layer.weight < 0 || layer.weight > Layer::max_weight ? "its weight must be from 0 to 1024"
                                                              : nullptr;
}

template <typename Pose>
Fault check(std::span<const Layer> layers, const Pose* out, const RigData& rig) {
  if (out == nullptr) {
    return {"it has no pose to write to"};
  }
  if (!fits(*out, rig)) {
    return {"the output pose belongs to another rig"};
  }
  for (std::size_t index = 0; index < layers.size(); ++index) {
    if (const char* cause = check_layer(layers[index], rig)) {
      return {cause, index};
    }
  }
  return {};
}

template <typename Pose>
Result<void> check(const Sample& sample, const Pose& out, const RigData& rig) {
  const std::optional<Library>& library = sample.data().library;
  if (!library) {
    return fail("the sample has not been filled");
  }
  if (!fits(*library, rig) || !fits(out, rig)) {
    return fail("the sample or the output pose belongs to another rig");
  }
  return {};
}

}  // namespace

struct Poser::Workspace {
  Workspace(Rig shared_rig, SimdPath wanted)
      : owner(std::move(shared_rig)),
        rig(owner.data()),
        path(detail::find_kernel(wanted) != nullptr ? wanted : SimdPath::scalar),
        kernel(*detail::find_kernel(path)),
        blender(rig, kernel),
        stack_blender(rig, kernel),
        euler_blender(rig),
        local(rig.layout.slots()),
        scratch(rig.layout.blocks * detail::row_width * detail::basis_slots) {}

  void to_model(const std::int32_t* pose, ModelPose& out, const ModelPose& upcoming) {
    std::int32_t* model = PoseAccess::values(out);
    kernel.to_model(rig, pose, {model, PoseAccess::values(upcoming), scratch.data()});
    std::copy_n(pose + rig.layout.morph_slot(0), rig.morphs.size(),
                model + detail::model_morph_slot(rig, 0));
  }

  void pose(std::span<const Layer> layers, ModelPose& out, const ModelPose& upcoming) {
    blend(layers);
    to_model(local.data(), out, upcoming);
  }

  /// Into `local`.
  void blend(std::span<const Layer> layers) {
    if (rig.bedrock) {
      euler_blender.blend(layers, local.data());
    } else {
      blender.blend(layers, local.data());
    }
  }

  void blend(const Sample& sample, std::int32_t* out) {
    if (rig.bedrock) {
      euler_blender.blend(sample.data(), out);
    } else {
      stack_blender.blend(sample.data(), sample.data().library->data().joint_assets, out);
    }
  }

  Rig owner;
  const RigData& rig;
  SimdPath path;
  const detail::Kernel& kernel;
  detail::Blender blender;
  detail::StackBlender stack_blender;
  detail::EulerBlender euler_blender;
  detail::AlignedVector<std::int32_t> local;
  detail::AlignedVector<std::int32_t> scratch;
};

Poser::Poser(Rig rig, SimdPath path)
    : workspace_(std::make_unique<Workspace>(std::move(rig), path)) {}

Poser::Poser(Poser&& other) noexcept = default;
Poser& Poser::operator=(Poser&& other) noexcept = default;
Poser::~Poser() = default;

SimdPath Poser::path() const {
  return workspace_->path;
}

Result<void> Poser::blend(std::span<const Layer> layers, LocalPose& out) {
  if (const Fault fault = check(layers, &out, workspace_->rig)) {
    return fail(fault.error());
  }
  // By way of scratch, since `out` may also be a layer's reference.
  workspace_->blend(layers);
  workspace_->kernel.copy(workspace_->rig.layout, workspace_->local.data(),
                          PoseAccess::values(out));
  return {};
}

Result<void> Poser::to_model(const LocalPose& local, ModelPose& out) {
  if (!fits(local, workspace_->rig) || !fits(out, workspace_->rig)) {
    return fail("a pose belongs to another rig");
  }
  workspace_->to_model(PoseAccess::values(local), out, out);
  return {};
}

Result<void> Poser::pose(std::span<const Layer> layers, ModelPose& out) {
  if (const Fault fault = check(layers, &out, workspace_->rig)) {
    return fail(fault.error());
  }
  workspace_->pose(layers, out, out);
  return {};
}

Result<void> Poser::pose(std::span<const Character> characters) {
  for (std::size_t index = 0; index < characters.size(); ++index) {
    const Character& character = characters[index];
    if (const Fault fault = check(character.layers, character.pose, workspace_->rig)) {
      return fail("character " + std::to_string(index), fault.error());
    }
  }
  for (std::size_t index = 0; index < characters.size(); ++index) {
    const Character& upcoming = characters[std::min(index + 1, characters.size() - 1)];
    workspace_->pose(characters[index].layers, *characters[index].pose, *upcoming.pose);
  }
  return {};
}

Result<void> Poser::blend(const Sample& sample, LocalPose& out) {
  return check(sample, out, workspace_->rig).map([&] {
    workspace_->blend(sample, PoseAccess::values(out));
  });
}

Result<void> Poser::pose(const Sample& sample, ModelPose& out) {
  return check(sample, out, workspace_->rig).map([&] {
    workspace_->blend(sample, workspace_->local.data());
    workspace_->to_model(workspace_->local.data(), out, out);
  });
}

Result<void> Poser::skinning_matrices(const ModelPose& pose, const Skin& skin,
                                      std::span<Matrix3x4<float>> out) const {
  const RigData& rig = workspace_->rig;
  const auto outside = [&](std::uint32_t joint) { return joint >= rig.links.size(); };
  if (!fits(pose, rig) || std::ranges::any_of(skin.bindings, outside, &Skin::Binding::joint)) {
    return fail("the pose or the skin belongs to another rig");
  }
  if (out.size() < skin.bindings.size()) {
    return fail("the skin needs room for " + std::to_string(skin.bindings.size()) + " matrices");
  }
  workspace_->kernel.skin(rig, PoseAccess::values(pose), skin.bindings, out.data());
  return {};
}

}  // namespace tactus
