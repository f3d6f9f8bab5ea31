#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tactus {

/// A version of the pose kernel. Every path gives the same bits.
enum class SimdPath : std::uint8_t { scalar, sse4, avx2, neon };

/// The paths that this build can run on this processor, slowest first. Scalar is always there.
std::vector<SimdPath> supported_simd_paths();

SimdPath best_simd_path();

/// "scalar", "sse4", "avx2" or "neon".
std::string_view to_string(SimdPath path);

}  // namespace tactus
