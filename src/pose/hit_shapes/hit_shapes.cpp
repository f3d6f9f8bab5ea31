#include "tactus/pose/hit_shapes.hpp"

#include <utility>

#include "math/sweep.hpp"
#include "playback/character/hit_shape_check.hpp"
#include "pose/hit_shapes/shape_poser.hpp"

namespace tactus {
namespace {

using detail::ShapePoser;

bool is_below(const Rig& rig, std::size_t joint, std::size_t ancestor) {
  std::optional<std::size_t> above = rig.parent(joint);
  while (above && above != ancestor) {
    above = rig.parent(*above);
  }
  return above.has_value();
}

}  // namespace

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
  std::vector<Shape> bare;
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
    bare.push_back(shape.shape);
  }
  return HitShapes(std::make_unique<ShapePoser>(
      std::make_shared<const detail::ShapeSet>(library, std::move(bare), joints, top),
      detail::kernel_or_scalar(path)));
}

HitShapes::HitShapes(std::unique_ptr<ShapePoser> data) : data_(std::move(data)) {}

HitShapes::HitShapes(const HitShapes& other)
    : data_(std::make_unique<ShapePoser>(other.data_->set, other.data_->kernel)) {
  data_->placed = other.data_->placed;
  data_->solids = other.data_->solids;
}

HitShapes::HitShapes(HitShapes&& other) noexcept = default;
HitShapes::~HitShapes() = default;

HitShapes& HitShapes::operator=(HitShapes other) noexcept {
  data_ = std::move(other.data_);
  return *this;
}

Result<void> HitShapes::place(const Sample& sample, const Placement& placement) {
  // A Client keeps only one of several equal libraries.
  if (const std::optional<Library>& library = sample.data().library;
      !library || library->simulation_hash() != data_->set->library.simulation_hash()) {
    return fail("the sample is not of an entity with these hit shapes' library");
  }
  data_->pose(sample.data());
  data_->place(placement);
  return {};
}

std::span<const Shape> HitShapes::placed() const {
  return data_->placed;
}

std::optional<Hit> HitShapes::raycast(const Ray& ray) const {
  const detail::Direction direction = detail::to_direction(ray.direction);
  std::optional<Hit> nearest;
  for (std::size_t index = 0; index < data_->solids.size(); ++index) {
    const std::optional<detail::Solid>& solid = data_->solids[index];
    const std::optional<Fixed> distance =
        solid ? detail::raycast(ray, direction, *solid) : std::nullopt;
    if (distance && (!nearest || *distance < nearest->distance)) {
      const Vec3 point = ray.origin + detail::times(direction, *distance);
      nearest = {
          index, *distance, point,
          *distance != 0 ? normal_at(*solid, point, direction) : detail::times(direction, -1)};
    }
  }
  return nearest;
}

std::optional<Hit> HitShapes::sweep(const Shape& shape, const Vec3& motion) const {
  const detail::MovingShape mover{shape, detail::translated(shape, motion)};
  std::optional<Hit> first;
  for (std::size_t index = 0; index < data_->solids.size(); ++index) {
    const Shape& own = data_->placed[index];
    const std::optional<detail::Contact> contact =
        data_->solids[index] ? first_contact(mover, {own, own}) : std::nullopt;
    const Fixed distance = contact ? detail::share_of(length(motion), contact->time) : 0;
    if (contact && (!first || distance < first->distance)) {
      first = {index, distance, contact->point, contact->normal};
    }
  }
  return first;
}

std::span<const std::size_t> HitShapes::overlapping(const Shape& shape) {
  const detail::Solid other = detail::to_solid(shape);
  data_->touched.clear();
  for (std::size_t index = 0; index < data_->solids.size(); ++index) {
    if (const std::optional<detail::Solid>& solid = data_->solids[index];
        solid && detail::overlaps(other, *solid)) {
      data_->touched.push_back(index);
    }
  }
  return data_->touched;
}

}  // namespace tactus
