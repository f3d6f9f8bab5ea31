#pragma once

#include <algorithm>
#include <vector>

#include <gtest/gtest.h>

#include "tactus/pose/simd.hpp"

namespace tactus::test {

/// All that this kind of processor has, whether or not this one can run them.
inline std::vector<SimdPath> simd_paths_of_the_architecture() {
#if defined(__x86_64__) && !defined(TACTUS_PORTABLE)
  return {SimdPath::scalar, SimdPath::sse4, SimdPath::avx2};
#elif defined(__i386__) && !defined(TACTUS_PORTABLE)
  return {SimdPath::scalar, SimdPath::sse4};
#elif defined(__aarch64__)
  return {SimdPath::scalar, SimdPath::neon};
#else
  return {SimdPath::scalar};
#endif
}

inline void skip_unless_supported(SimdPath path) {
  if (std::ranges::count(supported_simd_paths(), path) == 0) {
    GTEST_SKIP() << "this processor cannot run " << to_string(path);
  }
}

/// Those that can run here. If any cannot, the test may still fail, but is otherwise skipped.
inline std::vector<SimdPath> simd_paths_to_test() {
  std::ranges::for_each(simd_paths_of_the_architecture(), skip_unless_supported);
  return supported_simd_paths();
}

}  // namespace tactus::test
