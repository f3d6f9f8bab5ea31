#include "import/blockbench/ik/fabrik.hpp"

#include <limits>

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

}  // namespace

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

}  // namespace tactus::detail::bedrock
