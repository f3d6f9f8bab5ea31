#pragma once

#include <array>
#include <vector>

#include "math/sweep.hpp"
#include "pose/hit_scene/entity_placer.hpp"

namespace tactus::detail {

/// A blade's path through one tick, as straight sweeps between real poses.
class Swing {
 public:
  Swing(const EntitySource& source, EntityPlacer& placer) : source_(source), placer_(placer) {}

  /// Through the last tick. Returns a sphere around it all, or nothing if there is no such shape.
  std::optional<SweptSphere> follow_blade(Entity blade, std::size_t shape);

  /// On a target that moves as it did in the last tick of the view.
  std::optional<Hit> first_touch(Entity target, const ClientView& view);

  /// From a tick before the view, at a share of 0, to the view itself.
  [[nodiscard]] ClientView view_at(const ClientView& view, Fixed share) const;

 private:
  struct Instant {
    /// Nothing for one that is hidden. Empty if the entity is nowhere.
    std::vector<std::optional<Shape>> shapes;
    std::uint64_t jumps = 0;
  };

  /// Where one shape is, some way through the tick.
  struct PathPoint {
    Fixed share;
    std::optional<Shape> shape;
    std::uint64_t jumps = 0;
  };

  PathPoint read_blade(Fixed share);

  /// Adds points up to that one, as closely as the path's curve needs.
  void follow_to(const PathPoint& end);

  [[nodiscard]] static PathPoint point_of(const Instant& instant, std::size_t shape,
                                          Fixed share = 0);

  /// After a jump, it is only where it has come to.
  static std::optional<MovingShape> motion_of(const PathPoint& before, const PathPoint& after);

  void read(Entity entity, const ClientView& view, Instant& out);

  const EntitySource& source_;
  EntityPlacer& placer_;
  Entity blade_;
  std::size_t shape_ = 0;
  std::vector<PathPoint> path_;

  // Scratch.
  Instant blade_shapes_;
  std::array<Instant, 2> target_;
};

}  // namespace tactus::detail
