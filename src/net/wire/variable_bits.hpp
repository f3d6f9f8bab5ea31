#pragma once

#include <bit>
#include <cstdint>

#include "pack/bits.hpp"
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

/// Without the zeros at their end, since a float has many.
template <typename Bits, typename Field>
void transfer_finer_bits(Bits& bits, Field& finer) {
  int width = finer != 0 ? VariableBits::finer_count - std::countr_zero(finer) : 0;
  bits.number(width, VariableBits::finer_count);
  const int zeros = VariableBits::finer_count - width;
  std::uint64_t kept = finer >> zeros;
  bits.bits(kept, width);
  if constexpr (Bits::reads) {
    finer = kept << zeros;
  }
}

}  // namespace tactus::detail
