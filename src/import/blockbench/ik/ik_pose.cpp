#include "import/blockbench/ik/ik_pose.hpp"

#include <limits>

#include "import/bedrock/angles.hpp"
#include "math/components.hpp"
#include "source/geometry.hpp"

namespace tactus::detail::bedrock {
namespace {

/// The point at that distance from `anchor`, on the way to `point`.
Vector pulled_to(const Vector& anchor, const Vector& point, double distance) {
  return source::weighted_sum(1, anchor, distance, direction_of(minus(point, anchor)));
}

/// Drags the chain to the goal by its tip, and then back to its base.
void reach_once(std::vector<Vector>& points, const std::vector<double>& lengths,
                const Vector& goal) {
  const Vector base = points.front();
  points.back() = goal;
  for (std::size_t link = lengths.size(); link-- > 0;) {
    points[link] = pulled_to(points[link + 1], points[link], lengths[link]);
  }
  points.front() = base;
  for (std::size_t link = 0; link < lengths.size(); ++link) {
    points[link + 1] = pulled_to(points[link], points[link + 1], lengths[link]);
  }
}

/// Moves the points of a chain so that its last reaches for the goal. Its first point and its
/// lengths stay. The method is Aristidou and Lasenby's FABRIK. It stops where Blockbench's does,
/// within one unit, so that it finds the same one of the many poses that reach.
std::vector<Vector> solve_fabrik(std::vector<Vector> points, const Vector& goal) {
  constexpr int most_rounds = 20;
  constexpr double near_enough = 1;
  constexpr double least_progress = 0.01;
  std::vector<double> lengths;
  for (std::size_t link = 0; link + 1 < points.size(); ++link) {
    lengths.push_back(source::distance(points[link], points[link + 1]));
  }
  const std::vector<Vector> start = points;
  std::vector<Vector> best = points;
  double least_miss = std::numeric_limits<double>::max();
  double last_miss = least_miss;
  for (int round = 0; round < most_rounds && least_miss > near_enough; ++round) {
    reach_once(points, lengths, goal);
    const double miss = source::distance(points.back(), goal);
    if (miss < least_miss) {
      least_miss = miss;
      best = points;
    } else if (std::abs(miss - last_miss) < least_progress) {
      break;
    }
    last_miss = miss;
  }
  return least_miss < source::distance(start.back(), goal) ? best : start;
}

/// The least turn from one direction to another. None if either is zero.
source::Rotation turn_between(const Vector& from, const Vector& to) {
  constexpr double opposite = 1e-12;
  const double w = 1 + source::dot(from, to);
  Vector axis = source::cross(from, to);
  if (w < opposite) {
    axis = std::abs(from[0]) > std::abs(from[2]) ? Vector{-from[1], from[0], 0}
                                                 : Vector{0, -from[2], from[1]};
  }
  return source::normalized(source::Rotation{axis[0], axis[1], axis[2], w});
}

}  // namespace

void IkPose::solve(const IkHandle& handle) {
  const std::vector<GeometryBone>& bones = geometry_.bones;
  const Vector goal = place_of(handle, locals_[handle.bone].translation);
  const source::Rotation target_before = orientation_of(handle.target);
  std::vector<Vector> points;
  for (const std::size_t bone : handle.chain) {
    set_turn(bone, {});
    points.push_back(source::position(matrix_of(bone)));
  }
  // The chain's tip is where the handle rests, which is usually at the target.
  const GeometryBone& own = bones[handle.bone];
  points.push_back(
      place_of(handle, minus(own.pivot, own.parent ? bones[*own.parent].pivot : Vector())));
  points = solve_fabrik(std::move(points), goal);

  for (std::size_t link = 0; link < handle.chain.size(); ++link) {
    const std::size_t bone = handle.chain[link];
    const std::size_t next =
        link + 1 < handle.chain.size() ? handle.chain[link + 1] : handle.target;
    if (const std::optional<source::Matrix> to_bone = source::inverted(matrix_of(bone))) {
      const Vector wanted =
          source::transform_direction(*to_bone, minus(points[link + 1], points[link]));
      const Vector at_rest = minus(bones[next].pivot, bones[bone].pivot);

      // The editor adds these angles to the rest's, and animators pose by what it shows.
      set_turn(bone, angles_of(turn_between(direction_of(at_rest), direction_of(wanted))));
    }
  }
  if (handle.keeps_target_rotation) {
    const GeometryBone& target = bones[handle.target];
    const source::Rotation local =
        compose(source::conjugate(orientation_of(target.parent)), target_before);
    set_turn(handle.target, minus(angles_of(local), target.angles));
  }
}

source::Matrix IkPose::matrix_of(std::optional<std::size_t> bone) const {
  source::Matrix matrix = source::identity;
  for (; bone; bone = geometry_.bones[*bone].parent) {
    matrix = source::multiply(source::to_matrix(locals_[*bone]), matrix);
  }
  return matrix;
}

source::Rotation IkPose::orientation_of(std::optional<std::size_t> bone) const {
  source::Rotation rotation{0, 0, 0, 1};
  for (; bone; bone = geometry_.bones[*bone].parent) {
    rotation = compose(locals_[*bone].rotation, rotation);
  }
  return rotation;
}

Vector IkPose::place_of(const IkHandle& handle, const Vector& offset) const {
  const std::optional<std::size_t> parent = geometry_.bones[handle.bone].parent;
  return source::transform_point(
      source::to_matrix({source::position(matrix_of(parent)), orientation_of(parent)}), offset);
}

void IkPose::set_turn(std::size_t bone, const Vector& turn) {
  turns_[bone] = turn;
  locals_[bone].rotation = rotation_of(plus(geometry_.bones[bone].angles, turn));
}

}  // namespace tactus::detail::bedrock
