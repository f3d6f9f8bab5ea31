#include "common/stick.hpp"

#include <cmath>

#include "tactus/math/real.hpp"

namespace tactus::apps {

Fixed stick_at(std::size_t axis, Tick tick) {
  const auto own = static_cast<double>(axis);
  const auto time = static_cast<double>(tick);
  const double pace = 0.05 + 0.002 * static_cast<double>(axis % 16);
  return to_fixed(0.7 * std::sin(pace * time + own) + 0.3 * std::sin(2.3 * pace * time + 2 * own));
}

}  // namespace tactus::apps
