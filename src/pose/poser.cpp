#include "tactus/pose/poser.hpp"

#include <algorithm>

#include "pack/pose_access.hpp"
#include "playback/sample/sample_data.hpp"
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

bool fits(const Skin& skin, const RigData& rig) {
  const auto is_inside = [&](std::uint32_t joint) { return joint < rig.joints.size(); };
  return std::ranges::all_of(skin.bindings, is_inside, &Skin::Binding::joint);
}

Result<void> check_room(std::size_t room, std::size_t needed, const char* what) {
  if (room < needed) {
    return fail("there must be room for " + std::to_string(needed) + ' ' + what);
  }
  return {};
}

std::size_t matrix_count(const Skin* skin, const RigData& rig) {
  return skin != nullptr ? skin->bindings.size() : rig.joints.size();
}

/// For the matrices of some characters.
Result<void> check(const Skin* skin, std::size_t characters, std::span<Matrix3x4<float>> out,
                   const RigData& rig) {
  if (skin != nullptr && !fits(*skin, rig)) {
    return fail("the skin belongs to another rig");
  }
  return check_room(out.size(), characters * matrix_count(skin, rig), "matrices");
}

Result<void> check(const EntityBatch& batch, const RigData& rig) {
  const std::size_t count = batch.entities.size();
  const std::size_t morphs = batch.morph_weights.empty() ? 0 : rig.morphs.size();
  return check(batch.skin, count, batch.matrices, rig).and_then([&] {
    return check_room(batch.morph_weights.size(), count * morphs, "morph weights");
  });
}

}  // namespace

struct Poser::Workspace {
  Workspace(Rig shared_rig, SimdPath wanted)
      : owner(std::move(shared_rig)),
        rig(owner.data()),
        kernel(detail::kernel_or_scalar(wanted)),
        stages(rig, rig, kernel, detail::ModifierRunner(rig)),
        layer_resolver(rig, plan),
        matrices(rig.layout.blocks * detail::row_width) {
    for (std::size_t joint = 0; joint < rig.joints.size(); ++joint) {
      const float axis = detail::unit_of(basis_bits_of(rig, joint));
      units.push_back({axis, axis, axis, detail::unit_of(rig.position_bits)});
    }
  }

  const std::int32_t* local_pose(std::span<const Layer> layers) {
    layer_resolver.resolve(layers);
    return stages.local_pose(plan);
  }

  const std::int32_t* local_pose(const Sample& sample) {
    const detail::SampleData& data = sample.data();
    resolve(data.library->data(), data.state, data.time, detail::PlanTarget::joints, plan);
    return stages.modify(stages.local_pose(plan), data.library->data(), data.state, data.time,
                         data.next);
  }

  void to_model(const std::int32_t* local, ModelPose& out, const ModelPose& upcoming) {
    std::int32_t* values = PoseAccess::values(out);
    stages.to_model(local, values, PoseAccess::values(upcoming));
    std::copy_n(local + rig.layout.morph_slot(0), rig.morphs.size(),
                values + detail::model_morph_slot(rig, 0));
  }

  void to_matrices(const std::int32_t* local, const Skin* skin, Matrix3x4<float>* out) {
    // By way of scratch, since `out` may be a renderer's memory, which is slow to read.
    const std::size_t bytes = matrix_count(skin, rig) * sizeof(*out);
    kernel.to_matrices(rig, local, matrices.data(),
                       {out, bytes / std::max<std::size_t>(units.size(), 1)});
    if (skin != nullptr) {
      kernel.skin(matrices.data(), skin->bindings, out);
    } else {
      std::copy_n(matrices.data(), rig.joints.size(), out);
    }
  }

  Result<void> find_records(const detail::WorldData& world, std::span<const Entity> entities,
                            Fixed time) {
    records.clear();
    for (const Entity entity : entities) {
      const Result<const detail::StateRecord*> record = world.find_at(entity, {time});
      if (!record) {
        return fail(record.error());
      }
      const detail::LibraryData& library =
          world.registry.library(detail::library_of((*record)->packed()));
      if (library.rig->data().signature != rig.signature) {
        return fail("entity " + std::to_string(entity.index) + " has another rig");
      }
      records.push_back(*record);
    }
    return {};
  }

  void pose_records(const detail::WorldData& world, const EntityBatch& batch, Fixed time) {
    const std::size_t each = matrix_count(batch.skin, rig);
    for (std::size_t index = 0; index < records.size(); ++index) {
      if (index + 2 < records.size() && records[index]->size() > detail::usual_block_bytes) {
        detail::prefetch_block(records[index + 2]);
        records[index + 1]->prefetch_rest();
      }
      world.history.as_of(records[index], floor(time), past_record).unpack(state);
      const detail::LibraryData& library = world.registry.library(state.library);
      resolve(library, state, time, detail::PlanTarget::joints, plan);
      const std::int32_t* local = stages.local_pose(plan, detail::PoseUse::float_matrices);
      if (library.modifiers.size() != 0) {
        world.read_next_inputs(batch.entities[index], state, {time}, past_record, next_inputs);
        local = stages.modify(local, library, state, time, next_inputs);
      }
      to_matrices(local, batch.skin, batch.matrices.data() + index * each);
      if (!batch.morph_weights.empty()) {
        write_morphs(local, batch.morph_weights.subspan(index * rig.morphs.size()));
      }
    }
  }

  void write_morphs(const std::int32_t* local, std::span<float> out) const {
    for (std::size_t morph = 0; morph < rig.morphs.size(); ++morph) {
      out[morph] = static_cast<float>(local[rig.layout.morph_slot(morph)]) *
                   detail::unit_of(detail::morph_bits);
    }
  }

  Rig owner;
  const RigData& rig;
  const detail::Kernel& kernel;
  detail::PoseStages stages;
  detail::BlendPlan plan;
  detail::LayerResolver layer_resolver;
  std::vector<detail::ColumnUnits> units;

  // For a batch: its states, and then the entity being posed.
  std::vector<const detail::StateRecord*> records;
  detail::History::Scratch past_record;
  detail::EntityState state;
  detail::NextInputs next_inputs;
  detail::AlignedVector<Matrix3x4<float>> matrices;
};

Poser::Poser(Rig rig, SimdPath path)
    : workspace_(std::make_unique<Workspace>(std::move(rig), path)) {}

Poser::Poser(Poser&& other) noexcept = default;
Poser& Poser::operator=(Poser&& other) noexcept = default;
Poser::~Poser() = default;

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

Result<void> Poser::pose(const World& world, const EntityBatch& batch) {
  const Fixed time = batch.time.value_or(world.now());
  return check(batch, workspace_->rig)
      .and_then([&] { return workspace_->find_records(world.data(), batch.entities, time); })
      .map([&] { workspace_->pose_records(world.data(), batch, time); });
}

Result<void> Poser::to_matrices(const LocalPose& local, std::span<Matrix3x4<float>> out,
                                const Skin* skin) {
  if (!fits(local, workspace_->rig)) {
    return fail("the pose belongs to another rig");
  }
  return check(skin, 1, out, workspace_->rig).map([&] {
    workspace_->to_matrices(PoseAccess::values(local), skin, out.data());
  });
}

Result<void> Poser::skinning_matrices(const ModelPose& pose, const Skin& skin,
                                      std::span<Matrix3x4<float>> out) const {
  Workspace& work = *workspace_;
  if (!fits(pose, work.rig)) {
    return fail("the pose belongs to another rig");
  }
  return check(&skin, 1, out, work.rig).map([&] {
    work.kernel.to_floats(work.units, PoseAccess::values(pose), work.matrices.data());
    work.kernel.skin(work.matrices.data(), skin.bindings, out.data());
  });
}

}  // namespace tactus
