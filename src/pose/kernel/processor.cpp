#include "pose/kernel/processor.hpp"

#include <cstdint>

#include "tactus/math/compiler.hpp"

namespace tactus::detail {
namespace {

constexpr int feature_leaf = 1;
constexpr int extended_feature_leaf = 7;

bool has_flags(std::uint32_t word, std::uint32_t flags) {
  return (word & flags) == flags;
}

bool detect_sse4() {
  constexpr std::uint32_t sse4_2 = 1U << 20;
  return has_flags(read_cpuid(feature_leaf)[2], sse4_2);
}

bool detect_avx2() {
  constexpr std::uint32_t fma = 1U << 12;
  constexpr std::uint32_t osxsave = 1U << 27;
  constexpr std::uint32_t avx = 1U << 28;
  constexpr std::uint32_t xmm_and_ymm = 0b110;
  constexpr std::uint32_t avx2 = 1U << 5;
  constexpr std::uint32_t bmi2 = 1U << 8;
  const std::uint32_t last_leaf = read_cpuid(0)[0];
  return last_leaf >= extended_feature_leaf &&
         has_flags(read_cpuid(feature_leaf)[2], fma | osxsave | avx) &&
         has_flags(read_xcr0(), xmm_and_ymm) &&
         has_flags(read_cpuid(extended_feature_leaf)[1], avx2 | bmi2);
}

}  // namespace

// The answers are kept, since CPUID takes microseconds in a virtual machine.

bool has_sse4() {
  static const bool answer = detect_sse4();
  return answer;
}

bool has_avx2() {
  static const bool answer = detect_avx2();
  return answer;
}

}  // namespace tactus::detail
