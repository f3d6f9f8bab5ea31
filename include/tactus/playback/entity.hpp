#pragma once

#include <compare>
#include <cstdint>

namespace tactus {

/// A handle to something that a World animates. It goes stale when that is destroyed, even if its
/// index is used again. The same spawns and destroys give the same handles on every machine.
struct Entity {
  std::uint32_t index = 0;

  /// Zero for no entity.
  std::uint32_t generation = 0;

  friend constexpr auto operator<=>(const Entity&, const Entity&) = default;
};

}  // namespace tactus
