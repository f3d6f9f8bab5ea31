#include "tactus/pose/poser.hpp"

#include "math/text.hpp"
#include "pose/blender.hpp"
#include "pose/model_layout.hpp"
#include "pose/pose_access.hpp"

namespace tactus {
namespace {

using detail::PoseAccess;
using detail::RigData;

template <typename Holder>
bool fits(const Holder& holder, const RigData& rig) {
  return holder.rig().data().signature == rig.signature;
}

/// What is wrong with a layer, or null.
const char* fault_of(const Layer& layer, const RigData& rig) {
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
  if (layer.mode == BlendMode::add) {
    return abs(layer.weight) > 1 ? "the weight of an added layer must be from -1 to 1" : nullptr;
  }
  if (layer.weight < 0 || layer.weight > Layer::max_weight) {
    return "its weight must be from 0 to 1024";
  }
  return nullptr;
}

template <typename Pose>
Result<void> check(std::span<const Layer> layers, const Pose* out, const RigData& rig) {
  if (out == nullptr) {
    return fail("it has no pose to write to");
  }
  if (!fits(*out, rig)) {
    return fail("the output pose belongs to another rig");
  }
  for (std::size_t index = 0; index < layers.size(); ++index) {
    if (const char* fault = fault_of(layers[index], rig)) {
      return fail("layer " + std::to_string(index) + ": " + fault);
    }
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
        local(rig.layout.slots()),
        scratch(rig.layout.slots()) {}

  void to_model(const std::int32_t* pose, ModelPose& out) {
    std::int32_t* model = PoseAccess::values(out);
    kernel.to_model(rig, pose, scratch.data(), model);
    std::copy_n(pose + rig.layout.morph_slot(0), rig.morphs.size(),
                model + detail::model_morph_slot(rig, 0));
  }

  void pose(std::span<const Layer> layers, ModelPose& out) {
    blender.blend(layers, local.data());
    to_model(local.data(), out);
  }

  Rig owner;
  const RigData& rig;
  SimdPath path;
  const detail::Kernel& kernel;
  detail::Blender blender;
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
  Result<void> checked = check(layers, &out, workspace_->rig);
  if (checked) {
    // By way of scratch, since `out` may also be a layer's reference.
    workspace_->blender.blend(layers, workspace_->local.data());
    std::ranges::copy(workspace_->local, PoseAccess::values(out));
  }
  return checked;
}

Result<void> Poser::to_model(const LocalPose& local, ModelPose& out) {
  if (!fits(local, workspace_->rig) || !fits(out, workspace_->rig)) {
    return fail("a pose belongs to another rig");
  }
  workspace_->to_model(PoseAccess::values(local), out);
  return {};
}

Result<void> Poser::pose(std::span<const Layer> layers, ModelPose& out) {
  Result<void> checked = check(layers, &out, workspace_->rig);
  if (checked) {
    workspace_->pose(layers, out);
  }
  return checked;
}

Result<void> Poser::pose(std::span<const Character> characters) {
  for (std::size_t index = 0; index < characters.size(); ++index) {
    const Character& character = characters[index];
    if (const Result<void> checked = check(character.layers, character.pose, workspace_->rig);
        !checked) {
      return fail("character " + std::to_string(index), checked.error());
    }
  }
  for (const Character& character : characters) {
    workspace_->pose(character.layers, *character.pose);
  }
  return {};
}

}  // namespace tactus
