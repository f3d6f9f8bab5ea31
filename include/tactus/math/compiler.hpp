#pragma once

// All that the C++ code uses beyond standard C++20. Not public API.
//
// Each item has a form for GCC and Clang, one for MSVC and clang-cl, and a portable one, and they
// give the same results. A compiler that has nothing better takes the portable form. Defining
// TACTUS_PORTABLE, for Tactus and all that includes it, makes every compiler do so.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#if defined(min) || defined(max)
#error "Tactus has functions named min and max. Define NOMINMAX before including <windows.h>."
#endif

#if !defined(TACTUS_PORTABLE) && defined(_MSC_VER)
#define TACTUS_MSVC_FORM
#include <intrin.h>
#elif !defined(TACTUS_PORTABLE) && defined(__GNUC__)
#define TACTUS_GNU_FORM
#endif

#if defined(__x86_64__) || defined(__i386__) || defined(_M_IX86) || \
    (defined(_M_X64) && !defined(_M_ARM64EC))
#define TACTUS_X86
#endif

// Options that let the compiler change the results of floating-point arithmetic.
#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(_M_FP_CONTRACT)
#define TACTUS_FAST_MATH
#endif

// Exports a function from a shared library. It has no portable form to force.
#if defined(_WIN32)
#define TACTUS_EXPORT __declspec(dllexport)
#elif defined(__GNUC__)
#define TACTUS_EXPORT [[gnu::visibility("default")]]
#else
#define TACTUS_EXPORT
#endif

// Hints for the optimiser. TACTUS_FLATTEN inlines every call that a function makes.
#if defined(TACTUS_GNU_FORM)
#define TACTUS_PRAGMA(text) _Pragma(#text)
#define TACTUS_ALWAYS_INLINE [[gnu::always_inline]] inline
#define TACTUS_NOINLINE [[gnu::noinline]]
#define TACTUS_FLATTEN [[gnu::flatten]]
#define TACTUS_UNROLL(count) TACTUS_PRAGMA(GCC unroll count)
#define TACTUS_UNREACHABLE() __builtin_unreachable()
#elif defined(TACTUS_MSVC_FORM)
#define TACTUS_ALWAYS_INLINE __forceinline
#define TACTUS_NOINLINE __declspec(noinline)
#if __has_cpp_attribute(gnu::flatten)
#define TACTUS_FLATTEN [[gnu::flatten]]
#elif __has_cpp_attribute(msvc::flatten)
#define TACTUS_FLATTEN [[msvc::flatten]]
#else
#define TACTUS_FLATTEN
#endif
#define TACTUS_UNROLL(count)
#define TACTUS_UNREACHABLE() __assume(false)
#else
#include <cstdlib>
#define TACTUS_ALWAYS_INLINE inline
#define TACTUS_NOINLINE
#define TACTUS_FLATTEN
#define TACTUS_UNROLL(count)
#define TACTUS_UNREACHABLE() std::abort()
#endif

// These go round a C header that casts what a macro of ours gives, for which GCC blames the macro.
#if defined(__GNUC__)
#define TACTUS_BEGIN_C_CASTS \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wold-style-cast\"")
#define TACTUS_END_C_CASTS _Pragma("GCC diagnostic pop")
#else
#define TACTUS_BEGIN_C_CASTS
#define TACTUS_END_C_CASTS
#endif

namespace tactus::detail {

// clang-cl has the type, but not the library that divides it.
#if defined(TACTUS_GNU_FORM) && defined(__SIZEOF_INT128__)
#define TACTUS_NATIVE_INT128
__extension__ using NativeInt128 = __int128;
__extension__ using NativeUint128 = unsigned __int128;
#endif

/// The high half of a product.
constexpr std::uint64_t multiply_high(std::uint64_t a, std::uint64_t b) {
#if defined(TACTUS_NATIVE_INT128)
  return static_cast<std::uint64_t>(NativeUint128{a} * b >> 64);
#else
#if defined(TACTUS_MSVC_FORM) && defined(_WIN64)
  if (!std::is_constant_evaluated()) {
    return __umulh(a, b);
  }
#endif
  constexpr std::uint64_t mask = 0xFFFF'FFFF;
  const std::uint64_t lowest = (a & mask) * (b & mask);
  const std::uint64_t first_cross = (a >> 32) * (b & mask) + (lowest >> 32);
  const std::uint64_t second_cross = (a & mask) * (b >> 32) + (first_cross & mask);
  return (a >> 32) * (b >> 32) + (first_cross >> 32) + (second_cross >> 32);
#endif
}

// These four store the low 64 bits of the exact result, and say whether it did not fit.

TACTUS_ALWAYS_INLINE constexpr bool add_overflows(std::uint64_t a, std::uint64_t b,
                                                  std::uint64_t& sum) {
#if defined(TACTUS_GNU_FORM)
  return __builtin_add_overflow(a, b, &sum);
#else
  sum = a + b;
  return sum < a;
#endif
}

TACTUS_ALWAYS_INLINE constexpr bool add_overflows(std::int64_t a, std::int64_t b,
                                                  std::int64_t& sum) {
#if defined(TACTUS_GNU_FORM)
  return __builtin_add_overflow(a, b, &sum);
#else
  sum = static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
  return ((a ^ sum) & (b ^ sum)) < 0;
#endif
}

TACTUS_ALWAYS_INLINE constexpr bool subtract_overflows(std::int64_t a, std::int64_t b,
                                                       std::int64_t& difference) {
#if defined(TACTUS_GNU_FORM)
  return __builtin_sub_overflow(a, b, &difference);
#else
  difference =
      static_cast<std::int64_t>(static_cast<std::uint64_t>(a) - static_cast<std::uint64_t>(b));
  return ((a ^ b) & (a ^ difference)) < 0;
#endif
}

template <std::integral Integer>
TACTUS_ALWAYS_INLINE constexpr bool multiply_overflows(Integer a, std::int64_t b,
                                                       std::int64_t& product) {
#if defined(TACTUS_GNU_FORM)
  return __builtin_mul_overflow(a, b, &product);
#else
  static_assert(sizeof(Integer) <= sizeof(std::int64_t));
  const auto a_bits = static_cast<std::uint64_t>(a);
  const auto b_bits = static_cast<std::uint64_t>(b);
  product = static_cast<std::int64_t>(a_bits * b_bits);
#if defined(TACTUS_MSVC_FORM) && defined(_WIN64)
  if (std::is_signed_v<Integer> && !std::is_constant_evaluated()) {
    return __mulh(static_cast<std::int64_t>(a), b) != product >> 63;
  }
#endif
  // A negative factor reads as 2^64 too much, which adds the other one to the high half.
  std::uint64_t high = multiply_high(a_bits, b_bits) - (b < 0 ? a_bits : 0);
  if constexpr (std::is_signed_v<Integer>) {
    high -= a < 0 ? b_bits : 0;
  }
  return static_cast<std::int64_t>(high) != product >> 63;
#endif
}

/// Asks for memory to be brought to the cache. The address need not be valid.
TACTUS_ALWAYS_INLINE void prefetch([[maybe_unused]] const void* address) {
#if defined(TACTUS_GNU_FORM)
  __builtin_prefetch(address);
#elif defined(TACTUS_MSVC_FORM) && defined(TACTUS_X86)
  _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#elif defined(TACTUS_MSVC_FORM) && !defined(__clang__)
  __prefetch(address);
#endif
}

TACTUS_ALWAYS_INLINE void prefetch_to_write(const void* address) {
#if defined(TACTUS_GNU_FORM)
  __builtin_prefetch(address, 1);
#else
  prefetch(address);
#endif
}

/// GCC sees no effect in a loop that only prefetches, and removes it unless it calls this.
TACTUS_ALWAYS_INLINE void prevent_loop_removal() {
#if defined(TACTUS_GNU_FORM)
  __asm__ volatile("");
#endif
}

/// EAX, EBX, ECX and EDX from x86's CPUID. Where there is no way to ask, they are zero.
inline std::array<std::uint32_t, 4> read_cpuid([[maybe_unused]] int leaf) {
  std::array<std::uint32_t, 4> words{};
#if defined(TACTUS_GNU_FORM) && defined(TACTUS_X86)
  __asm__ volatile("cpuid"
                   : "=a"(words[0]), "=b"(words[1]), "=c"(words[2]), "=d"(words[3])
                   : "a"(leaf), "c"(0));
#elif defined(TACTUS_MSVC_FORM) && defined(TACTUS_X86)
  __cpuidex(reinterpret_cast<int*>(words.data()), leaf, 0);
#endif
  return words;
}

/// The low half of x86's XCR0, which says what registers the system saves. CPUID must have
/// reported OSXSAVE.
inline std::uint32_t read_xcr0() {
  std::uint32_t low = 0;
#if defined(TACTUS_GNU_FORM) && defined(TACTUS_X86)
  __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
#elif defined(TACTUS_MSVC_FORM) && defined(TACTUS_X86)
  low = static_cast<std::uint32_t>(_xgetbv(0));
#endif
  return low;
}

// Four floats that add and scale lane by lane. GCC and Clang keep them in one register.
#if defined(TACTUS_GNU_FORM)
using FloatLanes = float __attribute__((vector_size(4 * sizeof(float))));
#else
struct FloatLanes {
  constexpr FloatLanes() = default;
  constexpr FloatLanes(float x, float y, float z, float w) : lanes_{x, y, z, w} {}

  constexpr float operator[](std::size_t lane) const { return lanes_[lane]; }

  friend constexpr FloatLanes operator+(const FloatLanes& a, const FloatLanes& b) {
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]};
  }

  friend constexpr FloatLanes operator*(float factor, const FloatLanes& a) {
    return {factor * a[0], factor * a[1], factor * a[2], factor * a[3]};
  }

  constexpr FloatLanes& operator+=(const FloatLanes& other) { return *this = *this + other; }

 private:
  std::array<float, 4> lanes_{};
};
#endif

}  // namespace tactus::detail
