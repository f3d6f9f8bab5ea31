#include "pose/hit_scene/swing.hpp"

#include <algorithm>

#include "pose/hit_shapes/shape_poser.hpp"

namespace tactus::detail {
namespace {

/// A tick is cut into this many parts, and each is halved until it is straight.
constexpr int first_parts = 8;
constexpr Fixed shortest_part = Fixed::ratio(1, 512);

/// Points that fix where a shape is.
std::array<Vec3, 3> landmarks_of(const Shape& shape) {
  if (const auto* capsule = std::get_if<Capsule>(&shape)) {
    return {capsule->from, capsule->to};
  }
  if (const auto* box = std::get_if<Box>(&shape)) {
    const auto corner = [&](const Vec3& own) { return box->center + rotate(box->rotation, own); };
    const auto [x, y, z] = box->half_size;
    return {corner({x, y, z}), corner({-x, -y, z}), corner({x, -y, -z})};
  }
  return {std::get<Sphere>(shape).center};
}

/// If so, two sweeps through the middle miss the true path by at most about 0.5% of the shape's
/// length.
bool is_straight(const Shape& from, const Shape& middle, const Shape& to) {
  const Fixed tolerance = sphere_around(middle).radius / 32 + Fixed::ratio(1, 1024);
  const std::array all{landmarks_of(from), landmarks_of(middle), landmarks_of(to)};
  for (std::size_t mark = 0; mark < all[0].size(); ++mark) {
    const Vec3 halfway = (all[0][mark] + all[2][mark]) * Fixed::ratio(1, 2);
    if (manhattan_length(all[1][mark] - halfway) > tolerance) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::optional<SweptSphere> Swing::follow_blade(Entity blade, std::size_t shape) {
  blade_ = blade;
  shape_ = shape;
  const PathPoint last = read_blade(1);
  if (shape >= blade_shapes_.shapes.size()) {
    return std::nullopt;
  }
  path_.assign(1, read_blade(0));
  for (int part = 1; part <= first_parts; ++part) {
    follow_to(part < first_parts ? read_blade(Fixed::ratio(part, first_parts)) : last);
  }

  std::optional<Sphere> whole;
  for (const PathPoint& point : path_) {
    if (point.shape) {
      const Sphere own = sphere_around(*point.shape);
      whole = whole.value_or(own);
      whole->radius =
          std::max(whole->radius, manhattan_length(own.center - whole->center) + own.radius);
    }
  }
  return std::get<SweptSphere>(to_solid(whole.value_or(Sphere())));
}

void Swing::follow_to(const PathPoint& end) {
  const PathPoint start = path_.back();
  const PathPoint middle = read_blade((start.share + end.share) / 2);
  const bool is_unbroken = start.shape && middle.shape && end.shape && start.jumps == end.jumps;
  if (is_unbroken && middle.share - start.share > shortest_part &&
      !is_straight(*start.shape, *middle.shape, *end.shape)) {
    follow_to(middle);
    follow_to(end);
  } else {
    path_.insert(path_.end(), {middle, end});
  }
}

Swing::PathPoint Swing::read_blade(Fixed share) {
  read(blade_, view_at(source_.present(), share), blade_shapes_);
  return point_of(blade_shapes_, shape_, share);
}

std::optional<Hit> Swing::first_touch(Entity target, const ClientView& view) {
  auto& [before, after] = target_;
  read(target, view_at(view, 0), after);
  std::optional<Hit> first;
  for (std::size_t next = 1; next < path_.size() && !first; ++next) {
    const PathPoint& start = path_[next - 1];
    const PathPoint& end = path_[next];
    std::swap(before, after);
    read(target, view_at(view, end.share), after);
    const std::optional<MovingShape> blade = motion_of(start, end);
    for (std::size_t index = 0; blade && index < after.shapes.size(); ++index) {
      const std::optional<MovingShape> own =
          motion_of(point_of(before, index), point_of(after, index));
      if (const std::optional<Contact> contact = own ? first_contact(*blade, *own) : std::nullopt) {
        const Hit hit{index, lerp(start.share, end.share, contact->time.to_fixed()), contact->point,
                      contact->normal};
        first = first && first->distance <= hit.distance ? first : hit;
      }
    }
  }
  return first;
}

ClientView Swing::view_at(const ClientView& view, Fixed share) const {
  const Fixed time = view.time - 1 + share;
  return {std::min(std::max<Fixed>(time, source_.oldest()), view.time), view.confirmed};
}

Swing::PathPoint Swing::point_of(const Instant& instant, std::size_t shape, Fixed share) {
  return {share, shape < instant.shapes.size() ? instant.shapes[shape] : std::nullopt,
          instant.jumps};
}

std::optional<MovingShape> Swing::motion_of(const PathPoint& before, const PathPoint& after) {
  if (!after.shape) {
    return std::nullopt;
  }
  const bool is_unbroken = before.shape && before.jumps == after.jumps;
  return MovingShape{is_unbroken ? *before.shape : *after.shape, *after.shape};
}

void Swing::read(Entity entity, const ClientView& view, Instant& out) {
  out.shapes.clear();
  if (HitShapes* shapes = placer_.select(entity, view) ? placer_.placed_shapes() : nullptr) {
    const ShapePoser& posed = shapes->data();
    for (std::size_t index = 0; index < posed.placed.size(); ++index) {
      out.shapes.push_back(posed.solids[index] ? std::optional(posed.placed[index]) : std::nullopt);
    }
    out.jumps = placer_.jumps();
  }
}

}  // namespace tactus::detail
