#include "pose/hit_shapes/shape_poser.hpp"

#include <numeric>

namespace tactus::detail {
namespace {

std::vector<std::size_t> joints_to_pose(const Rig& rig, std::span<const std::size_t> carriers) {
  if (!rig.data().bedrock) {
    return {carriers.begin(), carriers.end()};
  }
  // Any bone's keys may set a variable that another's read, so none can be left out.
  std::vector<std::size_t> all(rig.joint_count());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

}  // namespace

ShapeSet::ShapeSet(Library whole, std::vector<Shape> given, std::span<const std::size_t> carriers,
                   std::optional<std::size_t> origin)
    : library(std::move(whole)),
      pruned(library.data(), joints_to_pose(library.rig(), carriers), origin),
      shapes(std::move(given)),
      reach(library.data(), shapes, carriers),
      has_own_origin(origin.has_value()) {
  for (const std::size_t joint : carriers) {
    joints.push_back(pruned.index_of(joint));
  }
}

ShapePoser::ShapePoser(std::shared_ptr<const ShapeSet> shared, const Kernel& chosen)
    : set(std::move(shared)),
      rig(set->pruned.rig().data()),
      kernel(chosen),
      stages(rig, set->library.rig().data(), kernel,
             {set->library.rig().data(), set->pruned.slots(), set->pruned.needed_modifiers()}),
      model(rig.joints.size() * matrix_slots) {
  placed.reserve(set->shapes.size());
  solids.reserve(set->shapes.size());
  touched.reserve(set->shapes.size());
}

void ShapePoser::pose(const SampleData& sample) {
  const LibraryData& library = set->library.data();
  Resolver(library, set->pruned.assets(), sample.state, sample.time, PlanTarget::joints, plan)
      .add_entity();
  const std::int32_t* local =
      stages.modify(stages.local_pose(plan), library, sample.state, sample.time, sample.next);
  if (set->pruned.has_upper_joints()) {
    std::int32_t* edited = stages.edit(local);
    set->pruned.clear_upper_joints(edited);
    local = edited;
  }
  stages.to_model(local, model.data(), model.data());
}

void ShapePoser::place(const Placement& placement) {
  const WorldFrame world(placement);
  placed.clear();
  solids.clear();
  for (std::size_t index = 0; index < set->shapes.size(); ++index) {
    const std::size_t joint = set->joints[index];
    placed.push_back(carry_shape(set->shapes[index], rig, model.data(), joint, world));
    const bool is_hidden = placement.scale == 0 || has_no_size(model.data(), joint);
    solids.push_back(is_hidden ? std::nullopt : std::optional(to_solid(placed.back())));
  }
}

Placement ShapePoser::carry(const Offset& offset, const Placement& placement) const {
  return carry_offset(offset, rig, model.data(), set->joints.front(), WorldFrame(placement));
}

}  // namespace tactus::detail
