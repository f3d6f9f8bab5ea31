#pragma once

#include <cstdint>

namespace tactus::detail {

/// A mix moves on once in each of Minecraft's ticks. tile.gdshaderinc has this too.
inline constexpr std::uint32_t mixing_step_ms = 50;

}  // namespace tactus::detail
