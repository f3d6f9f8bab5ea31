#pragma once

#include <cstdint>

#include "tactus/molang/number.hpp"

namespace tactus::detail {

/// A Molang value as a Fixed and the bits below that, which most values that a game sets lack.
struct VariableBits {
  static constexpr int finer_count = molang::Number::fraction_bits - Fixed::fraction_bits;

  Fixed coarse;
  std::uint64_t finer = 0;

  static VariableBits of(molang::Number value) {
    return {Fixed::from_raw(static_cast<std::int64_t>(value.raw() >> finer_count)),
            value.fraction() & ((std::uint64_t{1} << finer_count) - 1)};
  }

  [[nodiscard]] molang::Number value() const {
    return molang::Number::from_raw(molang::Number(coarse).raw() + finer);
  }
};

}  // namespace tactus::detail
