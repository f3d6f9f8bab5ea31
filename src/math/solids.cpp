#include "math/solids.hpp"

namespace tactus::detail {
namespace {

constexpr Fixed largest_coordinate = std::int64_t{1} << 30;

Length to_length(Fixed value, Fixed least = 0) {
  return std::clamp(value, least, largest_coordinate).raw() << finer_length_bits;
}

Gap gap_of(const Point& offset, const Direction& heading) {
  Wide slope = 0;
  for (std::size_t axis = 0; axis < offset.size(); ++axis) {
    slope += wide_multiply(offset[axis], heading[axis].raw());
  }
  return {squared(offset), slope > 0};
}

struct ToSolid {
  Solid operator()(const Sphere& sphere) const {
    return SweptSphere{.start = to_point(sphere.center), .radius = to_length(sphere.radius)};
  }

  Solid operator()(const Capsule& capsule) const {
    const Point start = to_point(capsule.from);
    const Point span = difference(to_point(capsule.to), start);
    const Direction axis = direction_of(span);
    return SweptSphere{start, axis, along(span, axis), to_length(capsule.radius)};
  }

  Solid operator()(const Box& box) const {
    const auto& [x, y, z] = box.half_size;
    return Block{to_point(box.center),
                 axes_of(unit_rotation(box.rotation)),
                 {to_length(x), to_length(y), to_length(z)}};
  }
};

}  // namespace

Gap SweptSphere::gap_from(const Point& p, const Direction& heading) const {
  const Point from_start = difference(p, start);
  const Length height = along(from_start, axis);
  const Point offset = moved(from_start, axis, -std::clamp<Length>(height, 0, length));

  // Beside the axis, the offset's rounding along it would swamp a heading that is nearly parallel.
  return gap_of(offset, height > 0 && height < length ? across(heading, axis) : heading);
}

Gap Block::gap_from(const Point& p, const Direction& heading) const {
  Point offset{};
  Direction own_heading;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    const Length reach = along(difference(p, center), axes[axis]);
    offset[axis] = reach - std::clamp(reach, -half_size[axis], half_size[axis]);
    own_heading[axis] = cosine_between(heading, axes[axis]);
  }
  return gap_of(offset, own_heading);
}

Point to_point(const Vec3& v) {
  return {to_length(v.x, -largest_coordinate), to_length(v.y, -largest_coordinate),
          to_length(v.z, -largest_coordinate)};
}

Direction to_direction(const Vec3& v) {
  return direction<3>({v.x, v.y, v.z}).value_or(Direction());
}

Solid to_solid(const Shape& shape) {
  return std::visit(ToSolid(), shape);
}

}  // namespace tactus::detail
