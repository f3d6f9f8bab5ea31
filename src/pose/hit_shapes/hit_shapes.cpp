#include "tactus/pose/hit_shapes.hpp"

#include <numeric>

#include "math/solids.hpp"
#include "playback/character/hit_shape_check.hpp"
#include "playback/sample/sample_data.hpp"
#include "pose/hit_shapes/carry_shape.hpp"
#include "pose/hit_shapes/pruned_library.hpp"
#include "pose/pose_stages.hpp"

namespace tactus {
namespace detail {

/// What copies of a HitShapes share.
struct ShapeSet {
  ShapeSet(Library whole, std::span<const HitShape> given, std::span<const std::size_t> carriers,
           std::optional<std::size_t> origin)
      : library(std::move(whole)), pruned(library.data(), carriers, origin) {
    for (std::size_t index = 0; index < given.size(); ++index) {
      shapes.push_back(given[index].shape);
      joints.push_back(pruned.index_of(carriers[index]));
    }
  }

  Library library;
  PrunedLibrary pruned;
  std::vector<Shape> shapes;

  /// For each shape, in the pruned rig.
  std::vector<std::size_t> joints;
};

}  // namespace detail

namespace {

using detail::ShapeSet;

bool is_below(const Rig& rig, std::size_t joint, std::size_t ancestor) {
  std::optional<std::size_t> above = rig.parent(joint);
  while (above && above != ancestor) {
    above = rig.parent(*above);
  }
  return above.has_value();
}

}  // namespace

struct HitShapes::Workspace {
  Workspace(std::shared_ptr<const ShapeSet> shared, const detail::Kernel& chosen)
      : set(std::move(shared)),
        rig(set->pruned.rig().data()),
        kernel(chosen),
        stages(rig, set->library.rig().data(), kernel),
        model(rig.joints.size() * detail::matrix_slots) {
    placed.reserve(set->shapes.size());
    solids.reserve(set->shapes.size());
    touched.reserve(set->shapes.size());
  }

  std::shared_ptr<const ShapeSet> set;
  const detail::RigData& rig;
  const detail::Kernel& kernel;
  detail::BlendPlan plan;
  detail::PoseStages stages;
  detail::AlignedVector<std::int32_t> model;
  std::vector<Shape> placed;
  std::vector<detail::Solid> solids;
  std::vector<std::size_t> touched;
};

Result<HitShapes> HitShapes::create(const Library& library, std::span<const HitShape> shapes,
                                    SimdPath path) {
  return create(library, shapes, "", path);
}

Result<HitShapes> HitShapes::create(const Library& library, std::span<const HitShape> shapes,
                                    std::string_view origin, SimdPath path) {
  const std::optional<std::size_t> top =
      origin.empty() ? std::nullopt : library.rig().find_joint(origin);
  if (!origin.empty() && !top) {
    return fail("there is no joint named " + quote(origin) + " to be the origin");
  }
  if (top && library.rig().data().bedrock) {
    return fail("a Bedrock model is posed whole, so it can have no other origin");
  }
  std::vector<std::size_t> joints;
  for (const HitShape& shape : shapes) {
    const Result<std::size_t> joint = detail::check_hit_shape(shape, joints.size(), library.rig());
    if (!joint) {
      return fail(joint.error());
    }
    if (top && !is_below(library.rig(), *joint, *top)) {
      return fail("hit shape " + std::to_string(joints.size()) + ": its joint is not below " +
                  quote(origin));
    }
    joints.push_back(*joint);
  }
  if (library.rig().data().bedrock) {
    // Any bone's keys may set a variable that another's read, so none can be left out.
    joints.resize(shapes.size() + library.rig().joint_count());
    std::iota(joints.begin() + std::ssize(shapes), joints.end(), 0);
  }
  const detail::Kernel* kernel = detail::find_kernel(path);
  return HitShapes(
      std::make_unique<Workspace>(std::make_shared<const ShapeSet>(library, shapes, joints, top),
                                  kernel != nullptr ? *kernel : detail::scalar_kernel));
}

HitShapes::HitShapes(std::unique_ptr<Workspace> workspace) : workspace_(std::move(workspace)) {}

HitShapes::HitShapes(const HitShapes& other)
    : workspace_(std::make_unique<Workspace>(other.workspace_->set, other.workspace_->kernel)) {
  workspace_->placed = other.workspace_->placed;
  workspace_->solids = other.workspace_->solids;
}

HitShapes::HitShapes(HitShapes&& other) noexcept = default;
HitShapes::~HitShapes() = default;

HitShapes& HitShapes::operator=(HitShapes other) noexcept {
  workspace_ = std::move(other.workspace_);
  return *this;
}

std::size_t HitShapes::joint_count() const {
  return workspace_->rig.joints.size();
}

Result<void> HitShapes::place(const Sample& sample, const Placement& placement) {
  Workspace& work = *workspace_;
  const ShapeSet& set = *work.set;
  if (const std::optional<Library>& library = sample.data().library;
      !library || &library->data() != &set.library.data()) {
    return fail("the sample is not of an entity with these hit shapes' library");
  }
  detail::Resolver(set.library.data(), set.pruned.assets(), sample.data().state, sample.data().time,
                   detail::PlanTarget::joints, work.plan)
      .add_entity();
  work.stages.to_model(work.stages.local_pose(work.plan), work.model.data(), work.model.data());

  const detail::WorldFrame world{placement.position, detail::unit_rotation(placement.rotation),
                                 placement.scale, placement.axes,
                                 placement.axes != Placement().axes};
  work.placed.clear();
  work.solids.clear();
  for (std::size_t index = 0; index < set.shapes.size(); ++index) {
    work.placed.push_back(
        carry_shape(set.shapes[index], work.rig, work.model.data(), set.joints[index], world));
    work.solids.push_back(detail::to_solid(work.placed.back()));
  }
  return {};
}

std::span<const Shape> HitShapes::placed() const {
  return workspace_->placed;
}

std::optional<Hit> HitShapes::raycast(const Ray& ray) const {
  const detail::Direction direction = detail::to_direction(ray.direction);
  std::optional<Hit> nearest;
  for (std::size_t index = 0; index < workspace_->solids.size(); ++index) {
    const std::optional<Fixed> distance =
        detail::raycast(ray, direction, workspace_->solids[index]);
    if (distance && (!nearest || *distance < nearest->distance)) {
      nearest = {index, *distance};
    }
  }
  if (nearest) {
    const auto part = [&](std::size_t axis) {
      return Fixed::from_raw(detail::scaled(nearest->distance.raw(), direction[axis]));
    };
    nearest->point = ray.origin + Vec3{part(0), part(1), part(2)};
  }
  return nearest;
}

std::span<const std::size_t> HitShapes::overlapping(const Shape& shape) {
  const detail::Solid solid = detail::to_solid(shape);
  workspace_->touched.clear();
  for (std::size_t index = 0; index < workspace_->solids.size(); ++index) {
    if (detail::overlaps(solid, workspace_->solids[index])) {
      workspace_->touched.push_back(index);
    }
  }
  return workspace_->touched;
}

}  // namespace tactus
