#pragma once

#include <cstddef>
#include <cstdint>

#include "tactus/math/limits.hpp"
#include "tactus/net/policy.hpp"

// How entities, packets and ticks are numbered on the wire.
namespace tactus::detail {

/// An address as one number.
using Key = std::uint64_t;
inline constexpr Key highest_key = (Key{1} << 33) - 1;

constexpr Key key_of(Address address) {
  return Key{address.id} << 1 | static_cast<Key>(address.slot);
}

constexpr Address address_of(Key key) {
  return {static_cast<NetId>(key >> 1), static_cast<Slot>(key & 1)};
}

/// An entity on one connection. Handles are small and are used again, each time with a new
/// generation.
struct Handle {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  friend constexpr bool operator==(const Handle&, const Handle&) = default;
};

/// Entities are checked and resent in groups, so that one fault does not resend them all.
inline constexpr std::size_t bucket_count = 8;
using Buckets = std::uint8_t;

constexpr std::size_t bucket_of(Key key) {
  return (key >> 1) % bucket_count;
}

/// Far beyond any real count of packets or requests, and safe to add to.
inline constexpr std::uint64_t highest_count = std::uint64_t{1} << 48;

/// The number with these low bits that is nearest to another.
constexpr std::int64_t unwrap(std::int64_t low_bits, int width, std::int64_t near) {
  const std::int64_t half = std::int64_t{1} << (width - 1);
  return near + ((low_bits - near + half) & (2 * half - 1)) - half;
}

template <typename Bits, typename Field>
void transfer_tick(Bits& bits, Field& tick) {
  bits.integer(tick);
  bits.require(tick >= -limits::tick && tick <= limits::tick);
}

/// A tick that is no later than `now`, as how much earlier it is.
template <typename Bits, typename Field>
void transfer_age(Bits& bits, Field& tick, Tick now) {
  Tick age = now - tick;
  bits.number(age, static_cast<std::uint64_t>(now + limits::tick));
  if constexpr (Bits::reads) {
    tick = now - age;
  }
}

}  // namespace tactus::detail
