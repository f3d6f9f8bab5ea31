#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

#include "tactus/math/hash.hpp"

namespace tactus::test {

/// The same sequence on every platform, which the standard distributions do not give.
/// Draw in separate statements or within braces: the order of function arguments is unspecified.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits() { return state_ = hash_combine(state_, 0); }
  std::uint64_t below(std::uint64_t bound) { return bits() % bound; }

  /// Small and large magnitudes are equally likely, and so are both signs.
  std::int64_t any_magnitude() {
    const auto value = static_cast<std::int64_t>(bits());
    return value >> below(64);
  }

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(bits() >> 11) * 0x1p-53;
  }

 private:
  std::uint64_t state_;
};

/// How many random cases a test tries. TACTUS_FUZZ_ROUNDS asks for another number.
inline std::uint64_t fuzz_rounds(std::uint64_t usual) {
  const char* wanted = std::getenv("TACTUS_FUZZ_ROUNDS");
  return wanted != nullptr ? std::stoull(wanted) : usual;
}

}  // namespace tactus::test
