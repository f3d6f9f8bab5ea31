#include "tactus/pose/poser.hpp"

#include <algorithm>

#include "pack/pose_access.hpp"
#include "playback/world/world_data.hpp"
#include "pose/kernel/model_layout.hpp"
#include "pose/layer_resolver.hpp"
#include "pose/pose_stages.hpp"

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
        stages(rig, rig, kernel),
        layer_resolver(rig, stages.plan()) {}

  const std::int32_t* local_pose(std::span<const Layer> layers) {
    layer_resolver.resolve(layers);
    return stages.local_pose();
  }

  const std::int32_t* local_pose(const Sample& sample) {
    const detail::SampleData& data = sample.data();
    const detail::LibraryData& library = data.library->data();
    return stages.local_pose(library, library.joint_assets, data.state, data.time);
  }

  void to_model(const std::int32_t* local, ModelPose& out, const ModelPose& upcoming) {
    std::int32_t* model = PoseAccess::values(out);
    stages.to_model(local, model, PoseAccess::values(upcoming));
    std::copy_n(local + rig.layout.morph_slot(0), rig.morphs.size(),
                model + detail::model_morph_slot(rig, 0));
  }

  Rig owner;
  const RigData& rig;
  SimdPath path;
  const detail::Kernel& kernel;
  detail::PoseStages stages;
  detail::LayerResolver layer_resolver;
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
  workspace_->kernel.copy(workspace_->rig.layout, workspace_->local_pose(layers),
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
  workspace_->to_model(workspace_->local_pose(layers), out, out);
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
    workspace_->to_model(workspace_->local_pose(characters[index].layers), *characters[index].pose,
                         *upcoming.pose);
  }
  return {};
}

Result<void> Poser::blend(const Sample& sample, LocalPose& out) {
  return check(sample, out, workspace_->rig).map([&] {
    workspace_->kernel.copy(workspace_->rig.layout, workspace_->local_pose(sample),
                            PoseAccess::values(out));
  });
}

Result<void> Poser::pose(const Sample& sample, ModelPose& out) {
  return check(sample, out, workspace_->rig).map([&] {
    workspace_->to_model(workspace_->local_pose(sample), out, out);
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
