#pragma once

#include <deque>
#include <map>
#include <vector>

#include "pose/hit_scene/bounds_tree.hpp"
#include "tactus/playback/entity_source.hpp"
#include "tactus/pose/hit_shapes.hpp"

namespace tactus::detail {

/// Follows one entity at a time up through its attachments, and places it and its shapes.
class EntityPlacer {
 public:
  explicit EntityPlacer(EntitySource& source) : source_(source) {}

  Result<void> set_shapes(const Library& library, std::span<const HitShape> shapes);

  /// Chooses the entity for the functions below. It poses nothing. Returns false if the entity is
  /// nowhere.
  bool select(Entity entity, const ClientView& view);

  /// Selects an entity, and bounds its shapes. Nothing if it is nowhere, or has none.
  std::optional<EntityBounds> bounds_of(Entity entity, const ClientView& view);

  /// Whether another is that entity, or one that it rides on.
  [[nodiscard]] bool is_carried_by(Entity other) const;

  /// Appends those.
  void list_carriers(std::vector<Entity>& out) const;

  /// It differs between two moments if the entity has been teleported, attached or detached.
  [[nodiscard]] std::uint64_t jumps() const;

  Placement placement();

  /// Null if it has none. They last until the next call.
  HitShapes* placed_shapes();

  [[nodiscard]] std::uint64_t pose_count() const { return pose_count_; }

 private:
  struct KnownLibrary {
    Library library;
    std::optional<HitShapes> shapes;

    /// A point on each joint that something has been attached to.
    std::map<std::size_t, HitShapes> mounts;
  };

  struct Link {
    Entity entity;
    Sample sample;
    KnownLibrary* library = nullptr;

    /// On the next link.
    Mount mount;
  };

  /// Fills the link after the last. Returns false if the entity is not there.
  bool sample_next(Entity entity, const ClientView& view);

  KnownLibrary& known(const Library& library);
  HitShapes* shapes();

  /// For the joint that a link is on.
  ShapePoser& mount_of(std::size_t link);

  EntitySource& source_;
  std::deque<KnownLibrary> libraries_;

  /// The entity, its parent and so on. Those after `count_` are kept for their memory.
  std::vector<Link> links_;
  std::size_t count_ = 0;

  /// That of the last link.
  Placement base_;
  std::uint64_t pose_count_ = 0;
};

}  // namespace tactus::detail
