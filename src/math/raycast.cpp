#include "math/solids.hpp"

namespace tactus {
namespace detail {
namespace {

/// Farther than any two points can be apart.
constexpr Length out_of_reach = Length{1} << 57;

/// `origin` is relative to the center. It goes by the nearest approach, which stays accurate when
/// the ball is small and far away.
Length reach_ball(const Point& origin, const Direction& direction, Length radius) {
  const Wide radius_squared = wide_multiply(radius, radius);
  if (squared(origin) <= radius_squared) {
    return 0;
  }
  const Length approach = -along(origin, direction);
  const Wide depth_squared = radius_squared - squared(moved(origin, direction, approach));
  if (approach < 0 || depth_squared < 0) {
    return out_of_reach;
  }
  return std::max<Length>(approach - static_cast<Length>(nearest_root(depth_squared)), 0);
}

Length divided(Length distance, Precise rate) {
  const Wide quotient = wide_divide(Wide{distance} << Precise::fraction_bits, rate.raw());
  return static_cast<Length>(std::clamp<Wide>(quotient, -out_of_reach, out_of_reach));
}

/// Seen along the axis, the side is a circle.
Length reach_side(const Point& origin, const Direction& direction, const SweptSphere& swept) {
  const Length height = along(origin, swept.axis);
  const Precise climb = cosine_between(direction, swept.axis);
  Direction flat_heading = across(direction, swept.axis);
  const Precise closing = length(flat_heading);
  if (closing == 0) {
    return out_of_reach;
  }
  for (Precise& component : flat_heading) {
    component = component / closing;
  }
  const Length flat = reach_ball(moved(origin, swept.axis, -height), flat_heading, swept.radius);
  const Length distance = flat == out_of_reach ? flat : divided(flat, closing);
  const Length height_there = height + scaled(distance, climb);
  return height_there >= 0 && height_there <= swept.length ? distance : out_of_reach;
}

Length reach(const Point& origin, const Direction& direction, const SweptSphere& swept) {
  const Point from_start = difference(origin, swept.start);
  if (swept.length == 0) {
    return reach_ball(from_start, direction, swept.radius);
  }
  if (swept.gap_from(origin, direction).squared <= wide_multiply(swept.radius, swept.radius)) {
    return 0;
  }
  // Most rays miss even the ball around it, which takes no square root to see.
  const Point from_middle = moved(from_start, swept.axis, -swept.length / 2);
  const Length bound = swept.length / 2 + swept.radius + (1 << finer_length_bits);
  if (squared(moved(from_middle, direction, -along(from_middle, direction))) >
      wide_multiply(bound, bound)) {
    return out_of_reach;
  }
  return std::min(
      {reach_ball(from_start, direction, swept.radius),
       reach_ball(moved(from_start, swept.axis, -swept.length), direction, swept.radius),
       reach_side(from_start, direction, swept)});
}

Length reach(const Point& origin, const Direction& direction, const Block& block) {
  Length enters = 0;
  Length leaves = out_of_reach;
  for (std::size_t axis = 0; axis < block.axes.size(); ++axis) {
    const Length place = along(difference(origin, block.center), block.axes[axis]);
    const Length half = block.half_size[axis];
    const Precise rate = cosine_between(direction, block.axes[axis]);
    if (rate == 0) {
      enters = std::abs(place) <= half ? enters : out_of_reach;
      continue;
    }
    const Length low_face = divided(-half - place, rate);
    const Length high_face = divided(half - place, rate);
    enters = std::max(enters, std::min(low_face, high_face));
    leaves = std::min(leaves, std::max(low_face, high_face));
  }
  return enters <= leaves ? enters : out_of_reach;
}

}  // namespace

std::optional<Fixed> raycast(const Ray& ray, const Direction& direction, const Solid& solid) {
  const Point origin = to_point(ray.origin);
  const Length reached =
      std::visit([&](const auto& held) { return reach(origin, direction, held); }, solid);
  const Fixed distance = Fixed::from_raw(saturate(round_shift(reached, finer_length_bits)));
  if (reached >= out_of_reach || distance > ray.length) {
    return std::nullopt;
  }
  return distance;
}

}  // namespace detail

std::optional<Fixed> raycast(const Ray& ray, const Shape& shape) {
  return detail::raycast(ray, detail::to_direction(ray.direction), detail::to_solid(shape));
}

}  // namespace tactus
