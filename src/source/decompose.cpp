#include "source/decompose.hpp"

#include <functional>

#include "source/repeatable_math.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::source {
namespace {

using Axes = std::array<Vector, 3>;
constexpr Axes unit_axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/// Axes this close to square are taken as square: files often round to six digits.
constexpr double negligible_shear = 5e-6;

bool are_square(const Axes& axes) {
  for (std::size_t i = 0; i < 3; ++i) {
    const Vector& next = axes[(i + 1) % 3];
    if (std::abs(dot(axes[i], next)) > negligible_shear * length(axes[i]) * length(next)) {
      return false;
    }
  }
  return true;
}

/// One-sided Jacobi: turns pairs of axes until all are square, and returns the axes of the turn.
Axes square_up(Axes& axes) {
  constexpr std::size_t turns = 30;
  Axes total = unit_axes;
  for (std::size_t turn = 0; turn < turns; ++turn) {
    const std::size_t a = turn % 3;
    const std::size_t b = (a + 1) % 3;
    const double overlap = dot(axes[a], axes[b]);
    if (overlap == 0) {
      continue;
    }
    // The smaller of the two turns that square them. The other swaps axes, and may never settle.
    const double excess = dot(axes[a], axes[a]) - dot(axes[b], axes[b]);
    const double angle =
        repeatable::atan2(2 * overlap * std::copysign(1.0, excess), std::abs(excess)) / 2;
    const double cosine = repeatable::cos(angle);
    const double sine = repeatable::sin(angle);
    for (Axes* set : {&axes, &total}) {
      const Axes before = *set;
      (*set)[a] = weighted_sum(cosine, before[a], sine, before[b]);
      (*set)[b] = weighted_sum(-sine, before[a], cosine, before[b]);
    }
  }
  return total;
}

/// A unit vector square to the unit vector `to`: the one nearest `hint`, if that gives a direction.
Vector square_to(const Vector& to, const Vector& hint) {
  Vector rejected = weighted_sum(1, hint, -dot(hint, to), to);
  if (length(rejected) <= length(hint) / 2) {
    rejected = cross(to, unit_axes[std::abs(to[0]) < 0.5 ? 0 : 1]);
  }
  return normalized(rejected);
}

/// Right-handed unit axes along square ones, trusting the longest most.
Axes directions_of(const Axes& axes) {
  std::array<std::size_t, 3> order{0, 1, 2};
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return length(axes[i]); });
  const auto [longest, middle, shortest] = order;
  if (length(axes[longest]) == 0) {
    return unit_axes;
  }
  Axes directions{};
  directions[longest] = normalized(axes[longest]);
  directions[middle] = square_to(directions[longest], axes[middle]);
  directions[shortest] = cross(directions[(shortest + 1) % 3], directions[(shortest + 2) % 3]);
  return directions;
}

Rotation rotation_of(const Axes& axes) {
  // Each candidate is the quaternion times one of its own components. The longest is the safest.
  const auto& [x, y, z] = axes;
  const std::array<Rotation, 4> candidates{{
      {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]},
      {1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]},
      {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
      {z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
  }};
  return normalized(std::ranges::max(candidates, {}, length<4>));
}

}  // namespace

Decomposition decompose(const Matrix& matrix) {
  Decomposition parts;
  Axes axes{column(matrix, 0), column(matrix, 1), column(matrix, 2)};
  if (!are_square(axes)) {
    parts.inner = Transform{.rotation = conjugate(rotation_of(square_up(axes)))};
  }
  const Axes directions = directions_of(axes);
  parts.outer.translation = position(matrix);
  parts.outer.rotation = rotation_of(directions);
  for (std::size_t i = 0; i < 3; ++i) {
    parts.outer.scale[i] = dot(axes[i], directions[i]);
  }
  return parts;
}

}  // namespace tactus::source
