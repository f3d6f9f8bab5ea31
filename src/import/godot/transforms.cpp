#include <algorithm>
#include <cmath>
#include <numbers>

#include "source/repeatable_math.hpp"
#include "tactus/import/godot.hpp"

namespace tactus::godot {
namespace {

// A basis is taken apart in floats, so that a bone's rest has the bits that the engine gives it on
// x86-64. Libraries can be played together only if their rests are the same.
using Axis = std::array<float, 3>;
using Axes = std::array<Axis, 3>;

float dot_of(const Axis& a, const Axis& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

float volume_of(const Axes& axes) {
  const auto& [x, y, z] = axes;
  return x[0] * (y[1] * z[2] - y[2] * z[1]) - x[1] * (y[0] * z[2] - y[2] * z[0]) +
         x[2] * (y[0] * z[1] - y[1] * z[0]);
}

/// Gram-Schmidt. `side` is -1 to undo a mirroring.
Axes orthonormal(const Axes& axes, float side) {
  Axes units = axes;
  for (std::size_t index = 0; index < units.size(); ++index) {
    Axis& unit = units[index];
    for (const Axis& earlier : std::span(units).first(index)) {
      const float overlap = dot_of(earlier, axes[index]);
      std::ranges::transform(unit, earlier, unit.begin(),
                             [&](float own, float other) { return own - other * overlap; });
    }
    const float size = side * std::sqrt(dot_of(unit, unit));
    for (float& number : unit) {
      number = size == 0 ? 0 : number / size;
    }
  }
  return units;
}

/// Shepperd's method, which starts from a large component.
std::array<float, 4> quaternion_of(const Axes& axes) {
  const float trace = axes[0][0] + axes[1][1] + axes[2][2];
  if (trace > 0) {
    const float root = std::sqrt(trace + 1);
    const float factor = 0.5F / root;
    return {(axes[1][2] - axes[2][1]) * factor, (axes[2][0] - axes[0][2]) * factor,
            (axes[0][1] - axes[1][0]) * factor, root / 2};
  }
  std::size_t first = 0;
  for (std::size_t axis = 1; axis < axes.size(); ++axis) {
    first = axes[axis][axis] > axes[first][first] ? axis : first;
  }
  const std::size_t second = (first + 1) % 3;
  const std::size_t third = (first + 2) % 3;
  const float root = std::sqrt(axes[first][first] - axes[second][second] - axes[third][third] + 1);
  const float factor = 0.5F / root;
  std::array<float, 4> xyzw{};
  xyzw[first] = root / 2;
  xyzw[second] = (axes[first][second] + axes[second][first]) * factor;
  xyzw[third] = (axes[first][third] + axes[third][first]) * factor;
  xyzw[3] = (axes[second][third] - axes[third][second]) * factor;
  return xyzw;
}

}  // namespace

std::vector<source::Value> split_transform_2d(std::span<const float, 6> numbers) {
  std::array<double, 6> wide{};
  std::ranges::copy(numbers, wide.begin());
  const auto [xx, xy, yx, yy, x, y] = wide;
  const double side = xx * yy - xy * yx < 0 ? -1 : 1;
  const double angle = repeatable::atan2(xy, xx);
  const double skew =
      std::remainder(repeatable::atan2(-side * yx, side * yy) - angle, 2 * std::numbers::pi);
  const source::Vector2 scale{std::sqrt(xx * xx + xy * xy), side * std::sqrt(yx * yx + yy * yy)};
  return {source::Vector2{x, y}, angle, scale, skew};
}

source::Transform split_transform_3d(std::span<const float, 12> numbers) {
  Axes axes{};
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    axes[axis] = {numbers[axis], numbers[3 + axis], numbers[6 + axis]};
  }
  const float volume = volume_of(axes);
  const float side = volume == 0 ? 0 : std::copysign(1.0F, volume);

  source::Transform parts;
  std::ranges::copy(numbers.last<3>(), parts.translation.begin());
  std::ranges::transform(axes, parts.scale.begin(),
                         [&](const Axis& axis) { return side * std::sqrt(dot_of(axis, axis)); });
  if (side != 0) {
    std::ranges::copy(quaternion_of(orthonormal(axes, side)), parts.rotation.begin());
  }
  return parts;
}

}  // namespace tactus::godot
