#include "math/solids.hpp"

namespace tactus {
namespace detail {
namespace {

/// Whether a swept sphere's axis comes within `reach` of a convex core. The distance falls and then
/// rises along the axis, so halving finds its least.
template <typename Core>
bool comes_within(const SweptSphere& swept, const Core& core, Length reach) {
  Length low = 0;
  Length high = swept.length;
  while (low <= high) {
    const Length middle = low + (high - low) / 2;
    const auto [distance_squared, widens] =
        core.gap_from(moved(swept.start, swept.axis, middle), swept.axis);
    if (distance_squared <= wide_multiply(reach, reach)) {
      return true;
    }
    // What is left of the axis is too short to close the gap.
    if (const Length limit = reach + high - low; distance_squared > wide_multiply(limit, limit)) {
      return false;
    }
    if (widens) {
      high = middle - 1;
    } else {
      low = middle + 1;
    }
  }
  return false;
}

/// A quarter of a step, so that rounding cannot part two thin shapes that cross.
constexpr Length slack = 1 << (finer_length_bits - 2);

/// The axis need not have unit length: every term shrinks with it.
bool are_apart_along(const Direction& axis, const Block& a, const Block& b) {
  Length reach = slack;
  for (const Block* block : {&a, &b}) {
    for (std::size_t side = 0; side < block->axes.size(); ++side) {
      reach += std::abs(scaled(block->half_size[side], cosine_between(block->axes[side], axis)));
    }
  }
  return std::abs(along(difference(a.center, b.center), axis)) > reach;
}

struct Overlap {
  bool operator()(const SweptSphere& a, const SweptSphere& b) const {
    return comes_within(a, b, a.radius + b.radius + slack);
  }

  bool operator()(const SweptSphere& swept, const Block& block) const {
    return comes_within(swept, block, swept.radius + slack);
  }

  bool operator()(const Block& block, const SweptSphere& swept) const {
    return (*this)(swept, block);
  }

  /// Two boxes are apart only if a face's normal or a pair of edges shows it.
  bool operator()(const Block& a, const Block& b) const {
    for (std::size_t side = 0; side < a.axes.size(); ++side) {
      if (are_apart_along(a.axes[side], a, b) || are_apart_along(b.axes[side], a, b)) {
        return false;
      }
    }
    for (const Direction& edge : a.axes) {
      for (const Direction& other_edge : b.axes) {
        if (are_apart_along(cross_product(edge, other_edge), a, b)) {
          return false;
        }
      }
    }
    return true;
  }
};

}  // namespace

bool overlaps(const Solid& a, const Solid& b) {
  return std::visit(Overlap(), a, b);
}

}  // namespace detail

bool overlaps(const Shape& a, const Shape& b) {
  return detail::overlaps(detail::to_solid(a), detail::to_solid(b));
}

}  // namespace tactus
