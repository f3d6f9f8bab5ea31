#pragma once

#include <cstddef>
#include <cstdint>

namespace tactus::limits {

inline constexpr std::size_t tiles = std::size_t{1} << 18;
inline constexpr std::size_t frames_per_tile = 65'536;

/// About 4.6 hours, which a shader's floats hold exactly.
inline constexpr std::uint32_t tile_loop_ms = 1U << 24;

/// What graphics cards allow. A strip may be longer than a frame.
inline constexpr std::uint32_t frame_side = 16'384;
inline constexpr std::uint32_t layers_per_array = 2048;

inline constexpr std::uint64_t pixels_per_picture = std::uint64_t{1} << 26;

/// Every layer of every array, with companions.
inline constexpr std::uint64_t pixels_per_tile_set = std::uint64_t{1} << 28;

}  // namespace tactus::limits
