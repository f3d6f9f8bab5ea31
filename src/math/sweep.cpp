// Conservative advancement: two shapes cannot touch before the gap between them has been closed at
// the greatest speed that any of their corners have across it.

#include "math/sweep.hpp"

#include <algorithm>
#include <limits>

namespace tactus::detail {
namespace {

constexpr Length touching_gap = 4 << finer_length_bits;

/// Only shapes that are grazing each other take this many. They count as touching.
constexpr int max_advances = 64;

/// A solid with no radius is its core.
Length radius_of(const Solid& solid) {
  const auto* swept = std::get_if<SweptSphere>(&solid);
  return swept != nullptr ? swept->radius : 0;
}

Point nearest_in(const SweptSphere& swept, const Point& p) {
  const Length height = along(difference(p, swept.start), swept.axis);
  return moved(swept.start, swept.axis, std::clamp<Length>(height, 0, swept.length));
}

Point nearest_in(const Block& block, const Point& p) {
  Point nearest = block.center;
  for (std::size_t axis = 0; axis < block.axes.size(); ++axis) {
    const Length reach = along(difference(p, block.center), block.axes[axis]);
    nearest = moved(nearest, block.axes[axis],
                    std::clamp(reach, -block.half_size[axis], block.half_size[axis]));
  }
  return nearest;
}

/// Bit n of the index says which end of axis n.
Point corner_of(const Block& block, std::size_t index) {
  Point corner = block.center;
  for (std::size_t axis = 0; axis < block.axes.size(); ++axis) {
    const Length half = block.half_size[axis];
    corner = moved(corner, block.axes[axis], (index >> axis & 1) != 0 ? half : -half);
  }
  return corner;
}

Point corner_of(const SweptSphere& swept, std::size_t index) {
  return moved(swept.start, swept.axis, index != 0 ? swept.length : 0);
}

struct NearestPoints {
  Point first{};
  Point second{};

  [[nodiscard]] NearestPoints swapped() const { return {second, first}; }
  [[nodiscard]] Wide squared_gap() const { return squared(difference(first, second)); }
};

/// Of two cores.
struct FindNearest {
  template <typename Core>
  NearestPoints operator()(const SweptSphere& swept, const Core& core) const {
    Length low = 0;
    for (Length high = swept.length; low < high;) {
      const Length middle = low + (high - low) / 2;
      if (core.gap_from(moved(swept.start, swept.axis, middle), swept.axis).widens) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    const Point own = moved(swept.start, swept.axis, low);
    return {own, nearest_in(core, own)};
  }

  NearestPoints operator()(const Block& block, const SweptSphere& swept) const {
    return (*this)(swept, block).swapped();
  }

  /// One of the two points is on an edge.
  NearestPoints operator()(const Block& a, const Block& b) const {
    return std::ranges::min(from_edges(a, b), from_edges(b, a).swapped(), {},
                            &NearestPoints::squared_gap);
  }

  [[nodiscard]] NearestPoints from_edges(const Block& block, const Block& other) const {
    NearestPoints best{block.center, nearest_in(other, block.center)};
    for (std::size_t corner = 0; corner < 8; ++corner) {
      for (std::size_t axis = 0; axis < block.axes.size(); ++axis) {
        if ((corner >> axis & 1) == 0) {
          const SweptSphere edge{corner_of(block, corner), block.axes[axis],
                                 2 * block.half_size[axis]};
          best = std::ranges::min(best, (*this)(edge, other), {}, &NearestPoints::squared_gap);
        }
      }
    }
    return best;
  }
};

/// The farthest that any corner moves in a direction.
Length greatest_move(const Solid& from, const Solid& to, const Direction& direction) {
  const auto corner = [](const Solid& solid, std::size_t index) {
    return std::visit([&](const auto& core) { return corner_of(core, index); }, solid);
  };
  Length greatest = std::numeric_limits<Length>::min();
  for (std::size_t index = 0; index < (std::holds_alternative<Block>(from) ? 8U : 2U); ++index) {
    greatest =
        std::max(greatest, along(difference(corner(to, index), corner(from, index)), direction));
  }
  return greatest + radius_of(to) - radius_of(from);
}

class ShapeAtTime {
 public:
  explicit ShapeAtTime(Precise time) : time_(time) {}

  Shape operator()(const Sphere& a, const Sphere& b) const {
    return Sphere{between(a.center, b.center), between(a.radius, b.radius)};
  }

  Shape operator()(const Capsule& a, const Capsule& b) const {
    return Capsule{between(a.from, b.from), between(a.to, b.to), between(a.radius, b.radius)};
  }

  Shape operator()(const Box& a, const Box& b) const {
    return Box{between(a.center, b.center), between(a.half_size, b.half_size),
               a.rotation == b.rotation ? a.rotation
                                        : tactus::slerp(a.rotation, b.rotation, time_.to_fixed())};
  }

  Shape operator()(const auto& a, const auto& /*of_another_kind*/) const { return a; }

 private:
  [[nodiscard]] Fixed between(Fixed a, Fixed b) const { return a + share_of(b - a, time_); }
  [[nodiscard]] Vec3 between(const Vec3& a, const Vec3& b) const {
    return {between(a.x, b.x), between(a.y, b.y), between(a.z, b.z)};
  }

  Precise time_;
};

Solid solid_at(const MovingShape& shape, Precise time) {
  return to_solid(std::visit(ShapeAtTime(time), shape.from, shape.to));
}

Direction reversed(const Direction& d) {
  return {-d[0], -d[1], -d[2]};
}

Vec3 to_vector(const Point& p) {
  const auto part = [](Length length) {
    return Fixed::from_raw(saturate(round_shift(length, finer_length_bits)));
  };
  return {part(p[0]), part(p[1]), part(p[2])};
}

/// A quick test. In the target's frame, the spheres around the two pass in a straight line.
bool may_touch(const MovingShape& mover, const MovingShape& target) {
  const std::array spheres{sphere_around(mover.from), sphere_around(mover.to),
                           sphere_around(target.from), sphere_around(target.to)};
  const Capsule path{spheres[0].center - spheres[2].center, spheres[1].center - spheres[3].center};
  const Fixed reach = std::max(spheres[0].radius, spheres[1].radius) +
                      std::max(spheres[2].radius, spheres[3].radius) + Fixed::ratio(1, 1024);
  return tactus::overlaps(Sphere{{}, reach}, path);
}

}  // namespace

std::optional<Contact> first_contact(const MovingShape& mover, const MovingShape& target) {
  if (!may_touch(mover, target)) {
    return std::nullopt;
  }
  const std::array<Solid, 2> movers{to_solid(mover.from), to_solid(mover.to)};
  const std::array<Solid, 2> targets{to_solid(target.from), to_solid(target.to)};
  Direction normal =
      to_direction(sphere_around(mover.from).center - sphere_around(target.from).center);
  Precise time;
  for (int advances = 0;; ++advances) {
    const Solid own = advances == 0 ? movers[0] : solid_at(mover, time);
    const Solid other = advances == 0 ? targets[0] : solid_at(target, time);
    const NearestPoints nearest = std::visit(FindNearest(), own, other);
    const auto distance = static_cast<Length>(nearest_root(nearest.squared_gap()));
    // Cores that are nearly touching give no direction, so the last one stays.
    if (distance > 4 * touching_gap) {
      normal = direction_of(difference(nearest.first, nearest.second));
    }
    const Length gap = distance - radius_of(own) - radius_of(other);
    if (gap <= touching_gap || advances == max_advances) {
      const Point point = moved(nearest.second, normal, std::min(radius_of(other), distance));
      return Contact{time, to_vector(point), times(normal, 1)};
    }
    const Length closing = greatest_move(movers[0], movers[1], reversed(normal)) +
                           greatest_move(targets[0], targets[1], normal);
    if (closing <= 0 || gap - touching_gap > scaled(closing, 1 - time)) {
      return std::nullopt;
    }
    time = std::min<Precise>(
        time + Precise::ratio(std::min(gap - touching_gap / 2, closing), closing), 1);
  }
}

Vec3 normal_at(const Solid& solid, const Vec3& point, const Direction& heading) {
  const Point p = to_point(point);
  if (const auto* swept = std::get_if<SweptSphere>(&solid)) {
    const bool is_thin = swept->radius < touching_gap;
    return times(is_thin ? reversed(heading) : direction_of(difference(p, nearest_in(*swept, p))),
                 1);
  }
  // Of the faces that are towards the ray, the one that the point is least far inside.
  const auto& block = std::get<Block>(solid);
  Direction normal = reversed(heading);
  Length least_depth = std::numeric_limits<Length>::max();
  for (std::size_t axis = 0; axis < block.axes.size(); ++axis) {
    const Precise rate = cosine_between(heading, block.axes[axis]);
    const Direction face = rate > 0 ? reversed(block.axes[axis]) : block.axes[axis];
    const Length depth = block.half_size[axis] - along(difference(p, block.center), face);
    if (rate != 0 && depth < least_depth) {
      least_depth = depth;
      normal = face;
    }
  }
  return times(normal, 1);
}

Shape translated(const Shape& shape, const Vec3& by) {
  if (const auto* capsule = std::get_if<Capsule>(&shape)) {
    return Capsule{capsule->from + by, capsule->to + by, capsule->radius};
  }
  if (const auto* box = std::get_if<Box>(&shape)) {
    return Box{box->center + by, box->half_size, box->rotation};
  }
  return Sphere{std::get<Sphere>(shape).center + by, std::get<Sphere>(shape).radius};
}

Sphere sphere_around(const Shape& shape) {
  if (const auto* capsule = std::get_if<Capsule>(&shape)) {
    const Vec3 half = (capsule->to - capsule->from) * Fixed::ratio(1, 2);
    return {capsule->from + half, manhattan_length(half) + abs(capsule->radius)};
  }
  if (const auto* box = std::get_if<Box>(&shape)) {
    return {box->center, manhattan_length(box->half_size)};
  }
  return {std::get<Sphere>(shape).center, abs(std::get<Sphere>(shape).radius)};
}

}  // namespace tactus::detail
