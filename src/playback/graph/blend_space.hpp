#pragma once

#include <array>
#include <vector>

#include "tactus/playback/graph_nodes.hpp"

// The geometry of blend spaces.
namespace tactus::detail {

using Triangle = graph::BlendSpace2D::Triangle;

struct Triangulation {
  std::vector<Triangle> triangles;

  /// The sides that have a triangle on one hand only. Each has that triangle's third corner last.
  std::vector<Triangle> outline;
};

/// The points that a position blends. One may be listed with no weight, and then still runs.
struct PointWeights {
  struct Point {
    std::uint32_t index = 0;
    Fixed weight;
  };

  [[nodiscard]] const Point* begin() const { return points.data(); }
  [[nodiscard]] const Point* end() const { return begin() + count; }

  /// In order of index.
  std::array<Point, 3> points;
  std::size_t count = 0;
};

PointWeights weights_at(const graph::BlendSpace1D& space, Fixed position);
PointWeights weights_at(const graph::BlendSpace2D& space, const Triangulation& mesh, Vec2 position);

// The first, of equals. There must be a point.
std::uint32_t nearest_point(const graph::BlendSpace1D& space, Fixed position);
std::uint32_t nearest_point(const graph::BlendSpace2D& space, Vec2 position);

/// Points on one line give triangles with no area, which serve as edges.
std::vector<Triangle> triangulate(const graph::BlendSpace2D& space);
std::vector<Triangle> outline_of(const graph::BlendSpace2D& space,
                                 const std::vector<Triangle>& triangles);

}  // namespace tactus::detail
