#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

// 64-bit XXH3: the same on every platform and in every release, but not cryptographic.
namespace tactus {

std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);

inline std::uint64_t hash_text(std::string_view text, std::uint64_t seed = 0) {
  return hash_bytes(std::as_bytes(std::span(text)), seed);
}

/// Folds one more value into a running hash. Order matters.
std::uint64_t hash_combine(std::uint64_t hash, std::uint64_t value);

}  // namespace tactus
