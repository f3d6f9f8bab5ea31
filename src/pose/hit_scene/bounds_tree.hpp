#pragma once

#include <vector>

#include "math/solids.hpp"
#include "tactus/playback/entity.hpp"

namespace tactus::detail {

struct EntityBounds {
  Entity entity;
  Point center{};
  Length radius = 0;

  static EntityBounds of(Entity entity, const Sphere& sphere);

  /// Grows to hold another, and all between the two.
  void include(const EntityBounds& other);
};

/// An entity whose bounds a path touches.
struct Candidate {
  Entity entity;

  /// It cannot be hit any sooner along the path.
  Fixed distance;
};

/// Adds it if the path touches its bounds.
void add_if_touched(const EntityBounds& bounds, const SweptSphere& path,
                    std::vector<Candidate>& out);

/// A bounding volume hierarchy, split at the median of the longest side.
class BoundsTree {
 public:
  /// Call build() after changing these. It reorders them.
  std::vector<EntityBounds> leaves;

  void build();

  void find(const SweptSphere& path, std::vector<Candidate>& out) const;

 private:
  struct Extent {
    Point low{};
    Point high{};
  };

  /// A run of leaves. The halves of node n are nodes 2n + 1 and 2n + 2.
  struct Node {
    std::size_t index = 0;
    std::size_t first = 0;
    std::size_t count = 0;

    [[nodiscard]] bool has_halves() const { return count > 4; }
    [[nodiscard]] Node lower() const { return {2 * index + 1, first, count / 2}; }
    [[nodiscard]] Node upper() const {
      return {2 * index + 2, first + count / 2, count - count / 2};
    }
  };

  static bool touches(const Extent& box, const SweptSphere& path);

  void build(const Node& node);
  void find(const Node& node, const SweptSphere& path, std::vector<Candidate>& out) const;

  std::vector<Extent> extents_;
};

}  // namespace tactus::detail
