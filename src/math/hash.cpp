#include "tactus/math/hash.hpp"

#include <bit>

// Compiled in, so that the runtime needs no shared library.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace tactus {

static_assert(std::endian::native == std::endian::little,
              "Checksums and packs take integers as they lie in memory.");

std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint64_t hash_combine(std::uint64_t hash, std::uint64_t value) {
  return hash_bytes(std::as_bytes(std::span(&value, 1)), hash);
}

}  // namespace tactus
