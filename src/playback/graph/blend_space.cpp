#include "playback/graph/blend_space.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <span>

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
  const auto [low, high] = std::minmax({corners[0], corners[1], corners[2]});
  PointWeights found;
  for (const std::uint32_t point : {low, corners[0] + corners[1] + corners[2] - low - high, high}) {
    if (found.count == 0 || found.end()[-1].index != point) {
      const auto own = [&](std::size_t corner) {
        return corners[corner] == point ? weights[corner].raw() : 0;
      };
      found.points[found.count++] = {point, Fixed::from_raw(own(0) + own(1) + own(2))};
    }
  }
  return found;
}

/// Twice the areas that a position makes with the sides that face each corner.
using Areas = std::array<Wide, 3>;

Areas areas_at(const Points& points, const Triangle& triangle, const Vec2& position) {
  const Vec2& a = points[triangle[0]].position;
  const Vec2& b = points[triangle[1]].position;
  const Vec2& c = points[triangle[2]].position;
  return {area(position, b, c), area(position, c, a), area(position, a, b)};
}

PointWeights within(const Triangle& triangle, const Areas& areas) {
  const Wide whole = areas[0] + areas[1] + areas[2];
  const Fixed of_b = quotient(areas[1], whole);
  const Fixed of_c = areas[0] == 0 ? 1 - of_b : std::min(quotient(areas[2], whole), 1 - of_b);
  return in_order(triangle, {1 - of_b - of_c, of_b, of_c});
}

/// The others of its first triangle are listed with it, as in Godot.
PointWeights at_corner(const Triangulation& mesh, std::uint32_t point) {
  Triangle corners = *std::ranges::find_if(
      mesh.triangles, [&](const Triangle& one) { return std::ranges::count(one, point) != 0; });
  std::swap(corners[0], *std::ranges::find(corners, point));
  return in_order(corners, {1, 0, 0});
}

/// Squared. No point between two corners of a box is nearer than this.
Wide distance_to_box(const Vec2& position, const Vec2& a, const Vec2& b) {
  return squared_distance(position,
                          {std::clamp(position.x, std::min(a.x, b.x), std::max(a.x, b.x)),
                           std::clamp(position.y, std::min(a.y, b.y), std::max(a.y, b.y))});
}

/// The place on one side of the outline that is nearest to a position.
struct PlaceOnSide {
  const Triangle* side = nullptr;
  Fixed share;

  /// Squared, and rounded.
  Wide distance = 0;

  /// If it is exactly at an end.
  std::optional<std::uint32_t> corner;

  /// A place along a side is nearer than that side's ends, however the distances were rounded.
  [[nodiscard]] bool is_nearer_than(const PlaceOnSide& other) const {
    if (is_beside(other) || other.is_beside(*this)) {
      return !corner;
    }
    return distance < other.distance;
  }

  [[nodiscard]] bool is_beside(const PlaceOnSide& end) const {
    return !corner && ((*side)[0] == end.corner || (*side)[1] == end.corner);
  }
};

PlaceOnSide place_on(const Points& points, const Triangle& side, const Vec2& position) {
  const Vec2& from = points[side[0]].position;
  const Vec2& to = points[side[1]].position;
  const Wide whole = squared_distance(from, to);
  const Wide part = exact_dot(offset(from, position), offset(from, to));

  // In Godot's floats, the least step from a side's far end is lost.
  if (part <= 0 || part >= whole || squared_distance(position, to) <= 1) {
    const std::uint32_t corner = side[part <= 0 ? 0 : 1];
    return {&side, 0, squared_distance(position, points[corner].position), corner};
  }
  const Fixed share = quotient(part, whole);
  return {&side, share, squared_distance(position, lerp(from, to, share))};
}

PointWeights along_outline(const Points& points, const Triangulation& mesh, const Vec2& position) {
  std::optional<PlaceOnSide> nearest;
  for (const Triangle& side : mesh.outline) {
    if (nearest && distance_to_box(position, points[side[0]].position, points[side[1]].position) >
                       nearest->distance) {
      continue;
    }
    const PlaceOnSide place = place_on(points, side, position);
    if (!nearest || place.is_nearer_than(*nearest)) {
      nearest = place;
    }
  }
  if (!nearest) {
    return {};
  }
  return nearest->corner ? at_corner(mesh, *nearest->corner)
                         : in_order(*nearest->side, {1 - nearest->share, nearest->share, 0});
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
  // The least step from a point only says which side of it the position is on.
  const Fixed past = position - position_of(*below);
  const Fixed short_of = position_of(*above) - position;
  Fixed share = past / (past + short_of);
  if (past != 0 && std::min(past, short_of).raw() == 1) {
    share = past.raw() == 1 ? 0 : 1;
  }
  return in_order({*below, *above, *above}, {1 - share, share, 0});
}

PointWeights weights_at(const graph::BlendSpace2D& space, const Triangulation& mesh,
                        Vec2 position) {
  position = within_reach(position);

  // On a side, Godot prefers a clockwise triangle, and otherwise takes the first.
  const Triangle* touched = nullptr;
  for (const Triangle& triangle : mesh.triangles) {
    const Areas areas = areas_at(space.points, triangle, position);
    const bool has_negative = (areas[0] | areas[1] | areas[2]) < 0;
    const bool has_positive = (-areas[0] | -areas[1] | -areas[2]) < 0;
    if (has_negative == has_positive) {
      continue;
    }
    if (has_negative || std::ranges::min(areas) > 0) {
      return within(triangle, areas);
    }
    touched = touched != nullptr ? touched : &triangle;
  }
  return touched != nullptr ? within(*touched, areas_at(space.points, *touched, position))
                            : along_outline(space.points, mesh, position);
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

std::vector<Triangle> outline_of(const graph::BlendSpace2D& space,
                                 const std::vector<Triangle>& triangles) {
  std::vector<Triangle> sides;
  for (const auto [a, b, c] : triangles) {
    sides.insert(sides.end(), {{a, b, c}, {b, c, a}, {c, a, b}});
  }
  const auto is_outer = [&](const Triangle& side) {
    const auto hand_of = [&](std::uint32_t point) {
      return area(space.points[side[0]].position, space.points[side[1]].position,
                  space.points[point].position);
    };
    return std::ranges::none_of(sides, [&](const Triangle& other) {
      return std::minmax(other[0], other[1]) == std::minmax(side[0], side[1]) &&
             have_opposite_signs(hand_of(side[2]), hand_of(other[2]));
    });
  };
  std::vector<Triangle> outline;
  std::ranges::copy_if(sides, std::back_inserter(outline), is_outer);
  return outline;
}

}  // namespace tactus::detail
