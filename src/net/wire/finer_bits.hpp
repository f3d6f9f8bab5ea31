#pragma once

#include <bit>
#include <cstdint>

#include "playback/state/variable_bits.hpp"

namespace tactus::detail {

/// Codes VariableBits::finer without the zeros at its end, since a float has many.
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
