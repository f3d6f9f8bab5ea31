#include "pose/hit_scene/entity_placer.hpp"

#include <algorithm>

#include "math/sweep.hpp"
#include "playback/placement/placement_inputs.hpp"
#include "pose/hit_shapes/shape_poser.hpp"

namespace tactus::detail {
namespace {

/// Nothing if the library's packs have no hit shapes.
std::optional<HitShapes> shapes_in_packs(const Library& library) {
  std::vector<HitShape> shapes;
  for (const Pack& pack : library.data().packs) {
    const std::vector<HitShape> own = character_of(pack).value_or(CharacterDefinition()).hit_shapes;
    shapes.insert(shapes.end(), own.begin(), own.end());
  }
  Result<HitShapes> made =
      shapes.empty() ? fail("it has none") : HitShapes::create(library, shapes);
  return made ? std::optional(std::move(*made)) : std::nullopt;
}

/// No less than the most that it lengthens anything.
Fixed greatest_stretch(const Placement& placement) {
  const auto& [x, y, z] = placement.axes;
  const bool is_stretched = placement.axes != Placement().axes;
  return abs(placement.scale) *
         (is_stretched ? sqrt(dot(x, x) + dot(y, y) + dot(z, z)) + Fixed::ratio(1, 128) : 1);
}

}  // namespace

Result<void> EntityPlacer::set_shapes(const Library& library, std::span<const HitShape> shapes) {
  return HitShapes::create(library, shapes).map([&](const HitShapes& made) {
    known(library).shapes = shapes.empty() ? std::nullopt : std::optional(made);
  });
}

bool EntityPlacer::select(Entity entity, const ClientView& view) {
  count_ = 0;
  if (!sample_next(entity, view)) {
    return false;
  }
  for (count_ = 1;; ++count_) {
    // A loaded state may have a cycle, which counts as a parent that has gone.
    const std::optional<Entity> parent = links_[count_ - 1].sample.parent();
    if (!parent || is_carried_by(*parent) || !sample_next(*parent, view)) {
      break;
    }
    Link& child = links_[count_ - 1];
    const std::optional<Mount> mount = child.sample.mount_on(links_[count_].library->library);
    if (!mount) {
      break;
    }
    child.mount = *mount;
  }
  for (; count_ > 0; --count_) {
    if (const std::optional<Placement> own = links_[count_ - 1].sample.placement()) {
      base_ = *own;
      return true;
    }
  }
  return false;
}

bool EntityPlacer::sample_next(Entity entity, const ClientView& view) {
  links_.resize(std::max(links_.size(), count_ + 1));
  Link& link = links_[count_];
  const std::optional<Library>& library = link.sample.data().library;
  if (!source_.sample(entity, view, link.sample) || !library) {
    return false;
  }
  link.entity = entity;
  link.library = &known(*library);
  return true;
}

bool EntityPlacer::is_carried_by(Entity other) const {
  return std::ranges::count(std::span(links_).first(count_), other, &Link::entity) != 0;
}

void EntityPlacer::list_carriers(std::vector<Entity>& out) const {
  for (const Link& link : std::span(links_).first(count_)) {
    out.push_back(link.entity);
  }
}

std::uint64_t EntityPlacer::jumps() const {
  std::uint64_t hash = 0;
  for (const Link& link : std::span(links_).first(count_)) {
    const PlacementInputs inputs(link.library->library.data(), link.sample.data().state.parameters);
    hash = hash_combine(hash, static_cast<std::uint64_t>(inputs[PlacementInputs::jumps].raw()));
  }
  return hash;
}

std::optional<EntityBounds> EntityPlacer::bounds_of(Entity entity, const ClientView& view) {
  HitShapes* own = select(entity, view) ? shapes() : nullptr;
  if (own == nullptr) {
    return std::nullopt;
  }
  const ShapeSet& set = *own->data().set;
  Fixed radius =
      set.has_own_origin ? Fixed::max() : set.reach.of(links_[0].sample.data().state).distance;
  for (std::size_t link = 0; link + 1 < count_; ++link) {
    const Offset& offset = links_[link].mount.offset;
    const Reach joint = mount_of(link).set->reach.of(links_[link + 1].sample.data().state);
    radius = joint.distance +
             joint.scale * (manhattan_length(offset.position) + radius * abs(offset.scale));
  }
  return EntityBounds::of(entity, {base_.position, radius * greatest_stretch(base_)});
}

Placement EntityPlacer::placement() {
  Placement placement = base_;
  for (std::size_t link = count_ - 1; link-- > 0;) {
    ShapePoser& joint = mount_of(link);
    joint.pose(links_[link + 1].sample.data());
    placement = joint.carry(links_[link].mount.offset, placement);
    ++pose_count_;
  }
  return placement;
}

HitShapes* EntityPlacer::placed_shapes() {
  HitShapes* own = shapes();
  pose_count_ += own != nullptr ? 1U : 0U;
  return own != nullptr && own->place(links_[0].sample, placement()) ? own : nullptr;
}

EntityPlacer::KnownLibrary& EntityPlacer::known(const Library& library) {
  const auto found = std::ranges::find(libraries_, &library.data(),
                                       [](const KnownLibrary& one) { return &one.library.data(); });
  return found != libraries_.end()
             ? *found
             : libraries_.emplace_back(KnownLibrary{library, shapes_in_packs(library)});
}

HitShapes* EntityPlacer::shapes() {
  if (HitShapes* own = source_.own_shapes(links_[0].entity)) {
    return own;
  }
  std::optional<HitShapes>& shared = links_[0].library->shapes;
  return shared ? &*shared : nullptr;
}

ShapePoser& EntityPlacer::mount_of(std::size_t link) {
  KnownLibrary& parent = *links_[link + 1].library;
  const std::size_t joint = links_[link].mount.joint;
  auto found = parent.mounts.find(joint);
  if (found == parent.mounts.end()) {
    const HitShape point{std::string(parent.library.rig().joint_name(joint)), Sphere()};
    found = parent.mounts.emplace(joint, *HitShapes::create(parent.library, {&point, 1})).first;
  }
  return found->second.data();
}

}  // namespace tactus::detail
