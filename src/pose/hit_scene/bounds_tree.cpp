#include "pose/hit_scene/bounds_tree.hpp"

#include <algorithm>
#include <span>

namespace tactus::detail {

EntityBounds EntityBounds::of(Entity entity, const Sphere& sphere) {
  const auto ball = std::get<SweptSphere>(to_solid(sphere));
  return {entity, ball.start, ball.radius};
}

void EntityBounds::include(const EntityBounds& other) {
  radius = std::max(radius, other.radius);
  for (std::size_t axis = 0; axis < center.size(); ++axis) {
    const Length half = (other.center[axis] - center[axis]) / 2;
    center[axis] += half;
    radius += std::abs(half) + 1;
  }
}

void add_if_touched(const EntityBounds& bounds, const SweptSphere& path,
                    std::vector<Candidate>& out) {
  const Length reach = bounds.radius + path.radius;
  if (path.gap_from(bounds.center, path.axis).squared <= wide_multiply(reach, reach)) {
    const Length soonest = along(difference(bounds.center, path.start), path.axis) - reach;
    out.push_back({bounds.entity, Fixed::from_raw(soonest >> finer_length_bits)});
  }
}

void BoundsTree::build() {
  // A node with halves has more than four leaves, so no index passes their number.
  extents_.resize(leaves.size());
  if (!leaves.empty()) {
    build({0, 0, leaves.size()});
  }
}

void BoundsTree::build(const Node& node) {
  const std::span own = std::span(leaves).subspan(node.first, node.count);
  Extent centers{own[0].center, own[0].center};
  Length radius = 0;
  for (const EntityBounds& leaf : own) {
    for (std::size_t axis = 0; axis < leaf.center.size(); ++axis) {
      centers.low[axis] = std::min(centers.low[axis], leaf.center[axis]);
      centers.high[axis] = std::max(centers.high[axis], leaf.center[axis]);
    }
    radius = std::max(radius, leaf.radius);
  }
  const Point margin{radius, radius, radius};
  extents_[node.index] = {difference(centers.low, margin),
                          difference(centers.high, difference({}, margin))};
  if (node.has_halves()) {
    const Point size = difference(centers.high, centers.low);
    const auto longest = static_cast<std::size_t>(std::ranges::max_element(size) - size.begin());
    // Ties may fall either way. That changes the tree, but not what it finds.
    std::ranges::nth_element(own, own.begin() + std::ssize(own) / 2, {},
                             [&](const EntityBounds& leaf) { return leaf.center[longest]; });
    build(node.lower());
    build(node.upper());
  }
}

void BoundsTree::find(const SweptSphere& path, std::vector<Candidate>& out) const {
  if (!leaves.empty()) {
    find({0, 0, leaves.size()}, path, out);
  }
}

void BoundsTree::find(const Node& node, const SweptSphere& path,
                      std::vector<Candidate>& out) const {
  if (!touches(extents_[node.index], path)) {
    return;
  }
  if (node.has_halves()) {
    find(node.lower(), path, out);
    find(node.upper(), path, out);
    return;
  }
  for (const EntityBounds& leaf : std::span(leaves).subspan(node.first, node.count)) {
    add_if_touched(leaf, path, out);
  }
}

// A box and a line are apart only if one of the box's axes shows it, or one that is square to such
// an axis and the line.
bool BoundsTree::touches(const Extent& box, const SweptSphere& path) {
  constexpr Length rounding = 1 << finer_length_bits;
  Point center{};
  Point half{};
  for (std::size_t axis = 0; axis < center.size(); ++axis) {
    center[axis] = (box.low[axis] + box.high[axis]) / 2 - path.start[axis];
    half[axis] = (box.high[axis] - box.low[axis]) / 2 + path.radius + rounding;
    const Length end = scaled(path.length, path.axis[axis]);
    if (center[axis] - half[axis] > std::max<Length>(end, 0) ||
        center[axis] + half[axis] < std::min<Length>(end, 0)) {
      return false;
    }
  }
  for (std::size_t a = 0; a < center.size(); ++a) {
    const std::size_t b = (a + 1) % center.size();
    const std::int64_t along_a = path.axis[a].raw();
    const std::int64_t along_b = path.axis[b].raw();
    if (wide_abs(wide_multiply(center[a], along_b) - wide_multiply(center[b], along_a)) >
        wide_multiply(half[a], std::abs(along_b)) + wide_multiply(half[b], std::abs(along_a))) {
      return false;
    }
  }
  return true;
}

}  // namespace tactus::detail
