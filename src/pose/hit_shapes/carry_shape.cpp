#include "pose/hit_shapes/carry_shape.hpp"

#include "math/solids.hpp"
#include "math/sweep.hpp"
#include "pack/units.hpp"
#include "pose/kernel/model_layout.hpp"

namespace tactus::detail {
namespace {

/// Directions are carried at this length, so that a small joint scale leaves them their precision.
constexpr Fixed probe_length = 1 << 20;

Vec3 lengthened(const Direction& direction) {
  constexpr int dropped_bits = Precise::fraction_bits - Fixed::fraction_bits - 20;
  const auto part = [&](std::size_t axis) {
    return Fixed::from_raw(direction[axis].raw() >> dropped_bits);
  };
  return {part(0), part(1), part(2)};
}

/// The rotation whose x axis is along `x`, and whose y axis is as near to `y` as it can be.
Quat rotation_with_axes(const Vec3& x, const Vec3& y) {
  const Direction a = to_direction(x);
  const Direction c = to_direction(cross(lengthened(a), lengthened(to_direction(y))));
  const Direction b = cross_product(c, a);

  // Each of these is the quaternion times one of its own components. The largest is the safest.
  const std::array<UnitQuat, 4> candidates{{
      {1 + a[0] - b[1] - c[2], a[1] + b[0], a[2] + c[0], b[2] - c[1]},
      {a[1] + b[0], 1 - a[0] + b[1] - c[2], b[2] + c[1], c[0] - a[2]},
      {a[2] + c[0], b[2] + c[1], 1 - a[0] - b[1] + c[2], a[1] - b[0]},
      {b[2] - c[1], c[0] - a[2], a[1] - b[0], 1 + a[0] + b[1] + c[2]},
  }};
  std::size_t best = 0;
  for (std::size_t index = 1; index < candidates.size(); ++index) {
    best = candidates[index][index] >= candidates[best][best] ? index : best;
  }
  return rounded(renormalized(candidates[best]));
}

/// Small enough for the sum of three squares to fit.
Length bounded(Fixed value) {
  constexpr std::int64_t largest = std::int64_t{1} << 61;
  return std::clamp(value.raw(), -largest, largest);
}

class ShapeCarrier {
 public:
  ShapeCarrier(const RigData& rig, const std::int32_t* model, std::size_t joint,
               const WorldFrame& world)
      : matrix_(model + joint * matrix_slots),
        basis_bits_(basis_bits_of(rig, joint)),
        position_bits_(rig.position_bits),
        world_(world) {}

  Shape operator()(const Sphere& sphere) const {
    return Sphere{point(sphere.center), radius(sphere.radius)};
  }

  Shape operator()(const Capsule& capsule) const {
    return Capsule{point(capsule.from), point(capsule.to), radius(capsule.radius)};
  }

  Shape operator()(const Box& box) const {
    const std::array<Vec3, 3> axes = probes(box.rotation);
    const auto size = [&](Fixed half, std::size_t axis) {
      return half * length(axes[axis]) / probe_length;
    };
    return Box{point(box.center),
               {size(box.half_size.x, 0), size(box.half_size.y, 1), size(box.half_size.z, 2)},
               rotation_with_axes(axes[0], axes[1])};
  }

  [[nodiscard]] Placement carry(const Offset& offset) const {
    const std::array<Vec3, 3> axes = probes(offset.rotation);
    const Fixed longest = std::max({length(axes[0]), length(axes[1]), length(axes[2])});
    Placement placement{point(offset.position), rotation_with_axes(axes[0], axes[1]),
                        longest * offset.scale / probe_length};
    // What the rotation and the scale leave is kept, unless it is only their rounding.
    const UnitQuat back = unit_rotation(conjugate(placement.rotation));
    for (std::size_t axis = 0; axis < axes.size() && longest != 0; ++axis) {
      const auto [x, y, z] = turn(back, axes[axis]);
      const Vec3 left{x / longest, y / longest, z / longest};
      if (manhattan_length(left - placement.axes[axis]) > Fixed::ratio(1, 4096)) {
        placement.axes[axis] = left;
      }
    }
    return placement;
  }

 private:
  /// The axes of a rotation in the joint's space, in the world.
  [[nodiscard]] std::array<Vec3, 3> probes(const Quat& rotation) const {
    std::array<Vec3, 3> axes;
    std::ranges::transform(
        axes_of(unit_rotation(rotation)), axes.begin(),
        [&](const Direction& own) { return to_world(in_model(lengthened(own))); });
    return axes;
  }

  /// The joint's basis times a vector, rounded once.
  [[nodiscard]] Vec3 in_model(const Vec3& v) const {
    const auto row = [&](std::size_t index) {
      return from_stored(wide_multiply(matrix_[matrix_slot(index, 0)], v.x.raw()) +
                         wide_multiply(matrix_[matrix_slot(index, 1)], v.y.raw()) +
                         wide_multiply(matrix_[matrix_slot(index, 2)], v.z.raw()));
    };
    return {row(0), row(1), row(2)};
  }

  /// For a stored basis value times a raw Fixed.
  [[nodiscard]] Fixed from_stored(Wide product) const {
    return Fixed::from_raw(basis_bits_ > 0
                               ? saturate(round_shift(product, basis_bits_))
                               : scale_by_power_of_two(saturate(product), -basis_bits_));
  }

  [[nodiscard]] Vec3 stretched(const Vec3& v) const {
    const auto& [x, y, z] = world_.axes;
    return world_.is_stretched ? x * v.x + y * v.y + z * v.z : v;
  }

  [[nodiscard]] Vec3 to_world(const Vec3& v) const {
    return turn(world_.rotation, stretched(v) * world_.scale);
  }

  [[nodiscard]] Vec3 point(const Vec3& local) const {
    const auto origin = [&](std::size_t row) {
      return stored_to_fixed(matrix_[matrix_slot(row, position_column)], position_bits_);
    };
    return world_.position + to_world(in_model(local) + Vec3{origin(0), origin(1), origin(2)});
  }

  [[nodiscard]] Fixed radius(Fixed local) const {
    Wide longest_squared = 0;
    for (std::size_t column = 0; column < 3; ++column) {
      const auto stored = [&](std::size_t row) {
        return Fixed::from_raw(matrix_[matrix_slot(row, column)]);
      };
      const auto [x, y, z] = stretched({stored(0), stored(1), stored(2)});
      longest_squared = std::max(longest_squared, squared({bounded(x), bounded(y), bounded(z)}));
    }
    return from_stored(wide_multiply(nearest_root(longest_squared), local.raw())) *
           abs(world_.scale);
  }

  const std::int32_t* matrix_;
  int basis_bits_;
  int position_bits_;
  const WorldFrame& world_;
};

}  // namespace

Shape carry_shape(const Shape& shape, const RigData& rig, const std::int32_t* model,
                  std::size_t joint, const WorldFrame& world) {
  return std::visit(ShapeCarrier(rig, model, joint, world), shape);
}

Placement carry_offset(const Offset& offset, const RigData& rig, const std::int32_t* model,
                       std::size_t joint, const WorldFrame& world) {
  return ShapeCarrier(rig, model, joint, world).carry(offset);
}

bool has_no_size(const std::int32_t* model, std::size_t joint) {
  for (std::size_t cell = 0; cell < 9; ++cell) {
    if (model[joint * matrix_slots + matrix_slot(cell % 3, cell / 3)] != 0) {
      return false;
    }
  }
  return true;
}

}  // namespace tactus::detail
