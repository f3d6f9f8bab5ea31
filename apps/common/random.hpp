#pragma once

#include <cstdint>

#include "tactus/math/hash.hpp"

namespace tactus::apps {

/// The same sequence on every platform. Draw in separate statements, or within braces.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t below(std::uint64_t bound) { return (state_ = hash_combine(state_, 0)) % bound; }

  /// From 0 to just under 1.
  double fraction() { return static_cast<double>(below(std::uint64_t{1} << 53)) * 0x1p-53; }
  bool chance(double probability) { return fraction() < probability; }

 private:
  std::uint64_t state_;
};

}  // namespace tactus::apps
