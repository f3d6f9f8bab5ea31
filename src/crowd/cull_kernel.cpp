// Highway compiles this file once for each instruction set, as it does pose/kernel/simd_kernel.cpp.

#include "crowd/cull_kernel.hpp"

#include "pose/kernel/processor.hpp"

#define HWY_DISABLED_TARGETS ~(HWY_SSE4 | HWY_AVX2 | HWY_NEON | HWY_EMU128 | HWY_SCALAR)
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_F16C
#define HWY_IS_DEBUG_BUILD 0

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/cull_kernel.cpp"
#include <algorithm>

#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET == HWY_SSE4 || HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_NEON

HWY_BEFORE_NAMESPACE();
namespace tactus::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, SphereBlock::lanes> reals;
constexpr hn::RebindToSigned<decltype(reals)> integers;
constexpr hn::RebindToUnsigned<decltype(reals)> bits;
constexpr hn::Rebind<std::uint8_t, decltype(reals)> bytes;
constexpr std::size_t width = hn::MaxLanes(reals);

using Reals = hn::Vec<decltype(reals)>;
using Integers = hn::Vec<decltype(integers)>;

HWY_INLINE Reals beyond(const Float4& plane, Reals x, Reals y, Reals z) {
  const Reals of_z = hn::MulAdd(hn::Set(reals, plane[2]), z, hn::Set(reals, plane[3]));
  const Reals of_yz = hn::MulAdd(hn::Set(reals, plane[1]), y, of_z);
  return hn::MulAdd(hn::Set(reals, plane[0]), x, of_yz);
}

HWY_INLINE Reals beyond_view(const CullJob& job, Reals x, Reals y, Reals z) {
  const auto& planes = job.planes;
  const Reals first = hn::Max(beyond(planes[0], x, y, z), beyond(planes[1], x, y, z));
  const Reals second = hn::Max(beyond(planes[2], x, y, z), beyond(planes[3], x, y, z));
  const Reals third = hn::Max(beyond(planes[4], x, y, z), beyond(planes[5], x, y, z));
  return hn::Max(hn::Max(first, second), third);
}

HWY_INLINE Reals squared_distance(const Float3& eye, Reals x, Reals y, Reals z) {
  const Reals dx = hn::Sub(x, hn::Set(reals, eye[0]));
  const Reals dy = hn::Sub(y, hn::Set(reals, eye[1]));
  const Reals dz = hn::Sub(z, hn::Set(reals, eye[2]));
  return hn::MulAdd(dx, dx, hn::MulAdd(dy, dy, hn::Mul(dz, dz)));
}

HWY_INLINE Integers level_at(const CullJob& job, Reals squared, Integers before) {
  const auto level_from = [&](std::int32_t start) HWY_ATTR {
    return hn::ShiftRight<level_shift>(
        hn::Sub(hn::BitCast(integers, squared), hn::Set(integers, start)));
  };
  const Integers finest = level_from(job.first_level + level_slack);
  const Integers coarsest = level_from(job.first_level - level_slack);
  const Integers kept = hn::Clamp(hn::And(before, hn::Set(integers, level_mask)), finest, coarsest);
  return hn::Clamp(kept, hn::Zero(integers), hn::Set(integers, job.last_level));
}

HWY_INLINE Integers visibilities_of(const CullJob& job, const SphereBlock& block, std::size_t lane,
                                    Integers before) {
  const Reals x = hn::Load(reals, &block.x[lane]);
  const Reals y = hn::Load(reals, &block.y[lane]);
  const Reals z = hn::Load(reals, &block.z[lane]);
  const auto size = hn::Load(bits, &block.size[lane]);
  const Reals shrink = hn::BitCast(reals, hn::ShiftLeft<16>(size));
  const Reals outside = hn::Sub(beyond_view(job, x, y, z), hn::BitCast(reals, size));

  const auto if_outside_by = [&](float distance, std::int32_t flags) HWY_ATTR {
    const auto is_outside = hn::RebindMask(integers, hn::Gt(outside, hn::Set(reals, distance)));
    return hn::IfThenElseZero(is_outside, hn::Set(integers, flags));
  };
  const Integers level = level_at(job, hn::Mul(squared_distance(job.eye, x, y, z), shrink), before);
  return hn::Or(
      level, hn::Or(if_outside_by(0, shadow_only), if_outside_by(job.shadow_reach, out_of_sight)));
}

void cull(const CullJob& given, std::vector<VisibilityChange>& changes) {
  // A copy, which the compiler knows that no store can change.
  const CullJob job = given;

  // Changes are few and unpredictable, so they are gathered without a branch, a run at a time.
  constexpr std::size_t run = 256;
  HWY_ALIGN std::array<std::int32_t, run> visibilities{};
  std::array<std::uint64_t, run / 64> is_changed{};
  const std::size_t count = job.blocks.size() * SphereBlock::lanes;
  for (std::size_t first = 0; first < count; first += run) {
    is_changed.fill(0);
    for (std::size_t index = 0; index < std::min(run, count - first); index += width) {
      const std::size_t member = first + index;
      const Integers before = hn::PromoteTo(integers, hn::LoadU(bytes, job.visibilities + member));
      const Integers after = visibilities_of(job, job.blocks[member / SphereBlock::lanes],
                                             member % SphereBlock::lanes, before);
      hn::Store(after, integers, &visibilities[index]);
      std::array<std::uint8_t, 8> differing{};
      hn::StoreMaskBits(integers, hn::Ne(before, after), differing.data());
      is_changed[index / 64] |= std::uint64_t{differing[0]} << (index % 64);
    }
    for (std::size_t word = 0; word < is_changed.size(); ++word) {
      for (std::uint64_t left = is_changed[word]; left != 0; left &= left - 1) {
        const std::size_t index = word * 64 + hwy::Num0BitsBelowLS1Bit_Nonzero64(left);
        changes.push_back({static_cast<std::uint32_t>(first + index), visibilities[index]});
      }
    }
  }
}

}  // namespace
}  // namespace tactus::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

#if HWY_ONCE

namespace tactus::detail {

CullKernel find_cull_kernel([[maybe_unused]] SimdPath path) {
#if HWY_TARGETS & HWY_SSE4
  if (path == SimdPath::sse4 && has_sse4()) {
    return N_SSE4::cull;
  }
#endif
#if HWY_TARGETS & HWY_AVX2
  if (path == SimdPath::avx2 && has_avx2()) {
    return N_AVX2::cull;
  }
#endif
#if HWY_TARGETS & HWY_NEON
  if (path == SimdPath::neon) {
    return N_NEON::cull;
  }
#endif
  return nullptr;
}

}  // namespace tactus::detail

#endif
