#include "playback/graph/blend_space.hpp"

#include <algorithm>
#include <optional>

#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

using Points = std::vector<graph::BlendSpace2D::Point>;

/// Far enough out to keep a direction, and near enough that no product below overflows.
Vec2 within_reach(const Vec2& position) {
  constexpr Fixed reach = 16 * limits::blend_position;
  return {std::clamp(position.x, -reach, reach), std::clamp(position.y, -reach, reach)};
}

/// Positions are within reach, so this need not saturate.
Vec2 offset(const Vec2& from, const Vec2& to) {
  return {Fixed::from_raw(to.x.raw() - from.x.raw()), Fixed::from_raw(to.y.raw() - from.y.raw())};
}

Wide exact_dot(const Vec2& a, const Vec2& b) {
  return wide_multiply(a.x.raw(), b.x.raw()) + wide_multiply(a.y.raw(), b.y.raw());
}

/// Twice the signed area of a triangle.
Wide area(const Vec2& a, const Vec2& b, const Vec2& c) {
  const Vec2 first = offset(a, b);
  const Vec2 second = offset(a, c);
  return wide_multiply(first.x.raw(), second.y.raw()) -
         wide_multiply(first.y.raw(), second.x.raw());
}

Wide squared_distance(const Vec2& a, const Vec2& b) {
  return exact_dot(offset(a, b), offset(a, b));
}

Fixed quotient(Wide part, Wide whole) {
  return Fixed::from_raw(saturate(wide_divide(part * Fixed::raw_one, whole)));
}

/// Corners that are the same point become one.
PointWeights in_order(const Triangle& corners, const std::array<Fixed, 3>& weights) {
  PointWeights found;
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    auto* const end = found.points.data() + found.count;
    auto* place = std::ranges::lower_bound(found.points.data(), end, corners[corner], {},
                                           &PointWeights::Point::index);
    if (place == end || place->index != corners[corner]) {
      std::move_backward(place, end, end + 1);
      *place = {corners[corner]};
      ++found.count;
    }
    place->weight += weights[corner];
  }
  return found;
}

/// Squared. No point between two corners of a box is nearer than this.
Wide distance_to_box(const Vec2& position, const Vec2& a, const Vec2& b) {
  return squared_distance(position,
                          {std::clamp(position.x, std::min(a.x, b.x), std::max(a.x, b.x)),
                           std::clamp(position.y, std::min(a.y, b.y), std::max(a.y, b.y))});
}

PointWeights along_nearest_edge(const Points& points, std::span<const Triangle> triangles,
                                const Vec2& position) {
  Triangle nearest{};
  Fixed nearest_share;
  std::optional<Wide> least;
  for (const Triangle& triangle : triangles) {
    for (std::size_t side = 0; side < 3; ++side) {
      const Vec2& from = points[triangle[side]].position;
      const Vec2& to = points[triangle[(side + 1) % 3]].position;
      if (least && distance_to_box(position, from, to) >= *least) {
        continue;
      }
      const Wide whole = squared_distance(from, to);
      const Wide part = exact_dot(offset(from, position), offset(from, to));
      const Fixed share = part <= 0 ? 0 : (part >= whole ? 1 : quotient(part, whole));
      const Wide distance = squared_distance(position, lerp(from, to, share));
      if (!least || distance < *least) {
        least = distance;
        nearest = {triangle[side], triangle[(side + 1) % 3], triangle[(side + 2) % 3]};
        nearest_share = share;
      }
    }
  }
  return least ? in_order(nearest, {1 - nearest_share, nearest_share, 0}) : PointWeights();
}

using PointPair = std::array<std::uint32_t, 2>;

bool have_opposite_signs(Wide a, Wide b) {
  return (a < 0 && b > 0) || (a > 0 && b < 0);
}

/// Whether it passes through a point, or crosses one of the others.
bool is_blocked(const PointPair& edge, const Points& points, std::span<const PointPair> others) {
  const Vec2& a = points[edge[0]].position;
  const Vec2& b = points[edge[1]].position;
  const auto lies_between = [&](const graph::BlendSpace2D::Point& point) {
    return area(a, b, point.position) == 0 && exact_dot(a - point.position, b - point.position) < 0;
  };
  const auto crosses = [&](const PointPair& other) {
    const Vec2& c = points[other[0]].position;
    const Vec2& d = points[other[1]].position;
    return have_opposite_signs(area(a, b, c), area(a, b, d)) &&
           have_opposite_signs(area(c, d, a), area(c, d, b));
  };
  return std::ranges::any_of(points, lies_between) || std::ranges::any_of(others, crosses);
}

/// Each has its lower index first, and they are sorted.
std::vector<PointPair> shortest_edges(const Points& points) {
  std::vector<PointPair> candidates;
  for (std::uint32_t first = 0; first < points.size(); ++first) {
    for (std::uint32_t second = first + 1; second < points.size(); ++second) {
      candidates.push_back({first, second});
    }
  }
  std::ranges::stable_sort(candidates, {}, [&](const PointPair& edge) {
    return squared_distance(points[edge[0]].position, points[edge[1]].position);
  });
  std::vector<PointPair> edges;
  for (const PointPair& edge : candidates) {
    if (!is_blocked(edge, points, edges)) {
      edges.push_back(edge);
    }
  }
  std::ranges::sort(edges);
  return edges;
}

bool is_empty(const Triangle& triangle, const Points& points) {
  const Vec2& a = points[triangle[0]].position;
  const Vec2& b = points[triangle[1]].position;
  const Vec2& c = points[triangle[2]].position;
  return std::ranges::none_of(points, [&](const graph::BlendSpace2D::Point& point) {
    const Vec2& p = point.position;
    const std::array sides{area(p, a, b), area(p, b, c), area(p, c, a)};
    return std::ranges::min(sides) > 0 || std::ranges::max(sides) < 0;
  });
}

}  // namespace

PointWeights weights_at(const graph::BlendSpace1D& space, Fixed position) {
  const auto position_of = [&](std::uint32_t point) { return space.points[point].position; };
  std::optional<std::uint32_t> below;
  std::optional<std::uint32_t> above;
  for (std::uint32_t point = 0; point < space.points.size(); ++point) {
    if (position_of(point) <= position) {
      below = !below || position_of(point) > position_of(*below) ? point : below;
    } else {
      above = !above || position_of(point) < position_of(*above) ? point : above;
    }
  }
  if (!below || !above) {
    return {{{{below.value_or(above.value_or(0)), 1}}}, space.points.empty() ? 0U : 1U};
  }
  const Fixed share =
      (position - position_of(*below)) / (position_of(*above) - position_of(*below));
  return in_order({*below, *above, *above}, {1 - share, share, 0});
}

PointWeights weights_at(const graph::BlendSpace2D& space, std::span<const Triangle> triangles,
                        Vec2 position) {
  position = within_reach(position);
  for (const Triangle& triangle : triangles) {
    const Vec2& a = space.points[triangle[0]].position;
    const Vec2& b = space.points[triangle[1]].position;
    const Vec2& c = space.points[triangle[2]].position;
    const Wide facing_a = area(position, b, c);
    const Wide facing_b = area(position, c, a);
    const Wide facing_c = area(position, a, b);
    const Wide whole = facing_a + facing_b + facing_c;

    // On an edge, this picks the triangle that Godot does.
    if (whole != 0 && (facing_a > 0) == (facing_b > 0) && (facing_b > 0) == (facing_c > 0)) {
      const Fixed of_b = quotient(facing_b, whole);
      const Fixed of_c = facing_a == 0 ? 1 - of_b : std::min(quotient(facing_c, whole), 1 - of_b);
      return in_order(triangle, {1 - of_b - of_c, of_b, of_c});
    }
  }
  return along_nearest_edge(space.points, triangles, position);
}

std::uint32_t nearest_point(const graph::BlendSpace1D& space, Fixed position) {
  const auto nearest = std::ranges::min_element(
      space.points, {}, [&](const auto& point) { return abs(point.position - position); });
  return static_cast<std::uint32_t>(nearest - space.points.begin());
}

std::uint32_t nearest_point(const graph::BlendSpace2D& space, Vec2 position) {
  position = within_reach(position);
  const auto nearest = std::ranges::min_element(space.points, {}, [&](const auto& point) {
    return squared_distance(point.position, position);
  });
  return static_cast<std::uint32_t>(nearest - space.points.begin());
}

std::vector<Triangle> triangulate(const graph::BlendSpace2D& space) {
  const std::vector<PointPair> edges = shortest_edges(space.points);
  std::vector<Triangle> triangles;
  for (const auto [a, b] : edges) {
    for (std::uint32_t c = b + 1; c < space.points.size(); ++c) {
      if (std::ranges::binary_search(edges, PointPair{a, c}) &&
          std::ranges::binary_search(edges, PointPair{b, c}) && is_empty({a, b, c}, space.points)) {
        triangles.push_back({a, b, c});
      }
    }
  }
  if (!triangles.empty()) {
    return triangles;
  }
  for (const auto [a, b] : edges) {
    triangles.push_back({a, b, b});
  }
  return space.points.size() == 1 ? std::vector<Triangle>(1) : triangles;
}

}  // namespace tactus::detail
