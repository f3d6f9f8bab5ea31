#include <bit>

#include "math/precise.hpp"
#include "math/q28.hpp"

namespace tactus {
namespace detail {

int bit_width(Wide value) {
  const auto high = static_cast<std::uint64_t>(value >> 64);
  const auto low = static_cast<std::uint64_t>(value);
  return high != 0 ? 128 - std::countl_zero(high) : 64 - std::countl_zero(low);
}

Wide nearest_root(Wide value) {
  if (value <= 0) {
    return 0;
  }
  // From any start above the root, Newton's method falls until it reaches the root's floor.
  // This one is within a millionth of it, which saves most of the divisions.
  const int half_excess = std::max(bit_width(value) - 61, 0) / 2;
  const q28::Number guess = q28::root_of(static_cast<q28::Number>(value >> 2 * half_excess));
  Wide root = Wide{guess + (guess >> 22) + 2} << half_excess;
  for (Wide next = (root + value / root) / 2; next < root; next = (root + value / root) / 2) {
    root = next;
  }
  return value - root * root > root ? root + 1 : root;
}

Precise sqrt(Precise value) {
  return Precise::from_raw(nearest_root(wide_multiply(value.raw(), Precise::raw_one)));
}

}  // namespace detail

Fixed sqrt(Fixed value) {
  const detail::Wide square = detail::wide_multiply(value.raw(), Fixed::raw_one);
  return Fixed::from_raw(detail::saturate(detail::nearest_root(square)));
}

}  // namespace tactus
