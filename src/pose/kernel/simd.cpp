#include "tactus/pose/simd.hpp"

#include "pose/kernel/kernel.hpp"

namespace tactus {

std::vector<SimdPath> supported_simd_paths() {
  std::vector<SimdPath> paths;
  for (const SimdPath path : {SimdPath::scalar, SimdPath::sse4, SimdPath::avx2, SimdPath::neon}) {
    if (detail::find_kernel(path) != nullptr) {
      paths.push_back(path);
    }
  }
  return paths;
}

SimdPath best_simd_path() {
  return supported_simd_paths().back();
}

std::string_view to_string(SimdPath path) {
  switch (path) {
    case SimdPath::sse4:
      return "sse4";
    case SimdPath::avx2:
      return "avx2";
    case SimdPath::neon:
      return "neon";
    case SimdPath::scalar:
      break;
  }
  return "scalar";
}

}  // namespace tactus
