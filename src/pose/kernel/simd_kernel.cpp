// The pose kernel for SSE4, AVX2 and NEON, and the choice between them.
//
// Highway compiles this file once for each instruction set. Its own dispatcher lives in libhwy, so
// find_kernel() chooses instead, and the runtime needs only Highway's headers.

#include <algorithm>
#include <array>
#include <span>

#include "pose/kernel/kernel.hpp"
#include "pose/kernel/model_layout.hpp"
#include "pose/kernel/processor.hpp"

#define HWY_DISABLED_TARGETS ~(HWY_SSE4 | HWY_AVX2 | HWY_NEON | HWY_EMU128 | HWY_SCALAR)
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_F16C
#define HWY_IS_DEBUG_BUILD 0  // Its assertions call into libhwy too.

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pose/kernel/simd_kernel.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET == HWY_SSE4 || HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_NEON

// In this order, and once for each target.
// clang-format off
#include "pose/kernel/lanes.inl"
#include "pose/kernel/sample.inl"
#include "pose/kernel/blend.inl"
#include "pose/kernel/normalize.inl"
#include "pose/kernel/basis.inl"
#include "pose/kernel/hierarchy.inl"
#include "pose/kernel/matrices.inl"
// clang-format on

namespace tactus::detail::HWY_NAMESPACE {
constexpr Kernel kernel{copy,      sample,   fill_unanimated, mix,       add<false>, add<true>,
                        normalize, to_model, to_matrices,     to_floats, skin};
}

#endif

#if HWY_ONCE

namespace tactus::detail {

const Kernel* find_kernel(SimdPath path) {
#if HWY_TARGETS & HWY_SSE4
  if (path == SimdPath::sse4 && has_sse4()) {
    return &N_SSE4::kernel;
  }
#endif
#if HWY_TARGETS & HWY_AVX2
  if (path == SimdPath::avx2 && has_avx2()) {
    return &N_AVX2::kernel;
  }
#endif
#if HWY_TARGETS & HWY_NEON
  if (path == SimdPath::neon) {
    return &N_NEON::kernel;
  }
#endif
  return path == SimdPath::scalar ? &scalar_kernel : nullptr;
}

}  // namespace tactus::detail

#endif
