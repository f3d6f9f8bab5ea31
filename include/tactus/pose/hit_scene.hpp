#pragma once

#include <memory>
#include <optional>
#include <span>

#include "tactus/playback/entity_source.hpp"
#include "tactus/pose/hit_shapes.hpp"

namespace tactus {

class World;

namespace detail {
class HitSceneData;
}

struct HitSceneOptions {
  /// A view that is more ticks back than this, or than the history goes, is moved up to the limit.
  Tick max_rewind = 60;
};

struct HitQuery {
  /// Unless given, it is the present.
  std::optional<ClientView> view;

  /// Usually the shooter. It is left out, with all that is attached to it.
  Entity ignore;
};

struct SceneHit : Hit {
  /// It may have been destroyed since the tick of the view.
  Entity entity;
};

/// Rays and sweeps against the hit shapes of many entities, now or as a client saw them. It follows
/// placements and attachments, and poses only the entities whose bounds are touched.
///
/// It only reads its entities, and may outlive them. It serves one thread.
class HitScene {
 public:
  explicit HitScene(World& world, const HitSceneOptions& options = {});

  /// For Client::entity_source(), or a host's own. It must not be null.
  explicit HitScene(std::shared_ptr<EntitySource> source, const HitSceneOptions& options = {});

  HitScene(HitScene&& other) noexcept;
  HitScene& operator=(HitScene&& other) noexcept;
  ~HitScene();

  /// For all entities of a library, in place of the shapes in its packs.
  Result<void> set_shapes(const Library& library, std::span<const HitShape> shapes);

  /// Finds the bounds of a World's entities, after a tick's commands. This only saves time: a query
  /// finds those that it lacks, more slowly, from the history.
  void update();

  /// Where an entity is in the world, by way of its attachments. Nothing if it is nowhere, or was
  /// not there at that time. The view is limited as a query's is.
  std::optional<Placement> placement_of(Entity entity, const std::optional<ClientView>& view = {});

  /// Its shapes where a query with that view finds them, for drawing. They last until the next
  /// call.
  std::span<const Shape> shapes_of(Entity entity, const std::optional<ClientView>& view = {});

  /// The nearest hit.
  std::optional<SceneHit> raycast(const Ray& ray, const HitQuery& query = {});

  /// The first that a shape touches as it moves by `motion`.
  std::optional<SceneHit> sweep(const Shape& shape, const Vec3& motion, const HitQuery& query = {});

  /// Sweeps one of an entity's shapes along its path through the last tick, against the others as
  /// they moved in the last tick of the view. It never hits that entity, or one that it rides on.
  ///
  /// It gives the first touch of each entity, earliest first, until the next call. A hit's distance
  /// is how far through the tick it was, from 0 to 1. It fails if there is no such shape.
  Result<std::span<const SceneHit>> swing(Entity blade, std::size_t shape,
                                          const HitQuery& query = {});

  /// How many poses its queries have taken, for profiling.
  [[nodiscard]] std::uint64_t pose_count() const;

 private:
  std::unique_ptr<detail::HitSceneData> data_;
};

}  // namespace tactus
