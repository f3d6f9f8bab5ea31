// Compares Int128 and the arithmetic of compiler.hpp with __int128, on every pair of edge values
// and on seeded random pairs. It is built once for each form of that header.

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#include "tactus/math/compiler.hpp"
#include "tactus/math/int128.hpp"

namespace tactus::test {
namespace {

using detail::Int128;
__extension__ using Signed = __int128;
__extension__ using Unsigned = unsigned __int128;

constexpr Unsigned top_bit = Unsigned{1} << 127;

static_assert((Int128{7} << 100) / (Int128{-1} << 70) == -(Int128{7} << 30));
static_assert(Int128{INT64_MIN} * INT64_MIN % 1'000'003 == (Int128{1} << 126) % 1'000'003);

/// The operands as bits. Unsigned arithmetic on them wraps, as Int128 does.
struct Pair {
  Unsigned a;
  Unsigned b;

  void expect(bool holds, const char* what) const {
    if (!holds) {
      const auto half = [](Unsigned bits) { return static_cast<unsigned long long>(bits); };
      std::printf("%s is wrong for %016llx%016llx and %016llx%016llx\n", what, half(a >> 64),
                  half(a), half(b >> 64), half(b));
      std::exit(1);
    }
  }

  template <typename Expected>
  void expect(Int128 found, Expected expected, const char* what) const {
    expect(std::bit_cast<Unsigned>(found) == static_cast<Unsigned>(expected), what);
  }
};

void check_operators(const Pair& pair) {
  const auto [a, b] = pair;
  const auto x = std::bit_cast<Int128>(a);
  const auto y = std::bit_cast<Int128>(b);
  const auto signed_a = static_cast<Signed>(a);
  const auto signed_b = static_cast<Signed>(b);
  pair.expect(x + y, a + b, "+");
  pair.expect(x - y, a - b, "-");
  pair.expect(x * y, a * b, "*");
  pair.expect(Int128(x) += y, a + b, "+=");
  pair.expect(Int128(x) -= y, a - b, "-=");
  pair.expect(Int128(x) *= y, a * b, "*=");
  pair.expect(-x, -a, "negation");
  pair.expect(x & y, a & b, "&");
  pair.expect(x | y, a | b, "|");
  pair.expect((x == y) == (a == b), "==");
  pair.expect((x < y) == (signed_a < signed_b) && (x > y) == (signed_a > signed_b), "<=>");
  pair.expect(static_cast<double>(x) == static_cast<double>(signed_a), "conversion to double");
  if (b != 0) {
    const bool wraps = a == top_bit && signed_b == -1;
    pair.expect(x / y, wraps ? signed_a : signed_a / signed_b, "/");
    pair.expect(x % y, wraps ? 0 : signed_a % signed_b, "%");
  }
  const auto bits = static_cast<int>(b % 128);
  pair.expect(x << bits, a << bits, "<<");
  pair.expect(x >> bits, signed_a >> bits, ">>");
}

template <typename Integer>
void check_integer(const Pair& pair) {
  const auto narrow = static_cast<Integer>(pair.a);
  pair.expect(Int128(narrow), Signed{narrow}, "widening");
  pair.expect(static_cast<Integer>(std::bit_cast<Int128>(pair.a)) == narrow, "narrowing");

  const auto factor = static_cast<std::int64_t>(pair.b);
  const Signed exact = Signed{narrow} * factor;
  std::int64_t product = 0;
  const bool overflows = detail::multiply_overflows(narrow, factor, product);
  pair.expect(product == static_cast<std::int64_t>(exact) && overflows == (product != exact),
              "multiply_overflows");
}

void check_halves(const Pair& pair) {
  const auto a = static_cast<std::int64_t>(pair.a);
  const auto b = static_cast<std::int64_t>(pair.b);
  std::int64_t result = 0;
  const auto is_right = [&](bool overflows, Signed exact) {
    return result == static_cast<std::int64_t>(exact) && overflows == (result != exact);
  };
  pair.expect(is_right(detail::add_overflows(a, b, result), Signed{a} + b), "add_overflows");
  pair.expect(is_right(detail::subtract_overflows(a, b, result), Signed{a} - b),
              "subtract_overflows");

  const auto x = static_cast<std::uint64_t>(a);
  const auto y = static_cast<std::uint64_t>(b);
  std::uint64_t sum = 0;
  const bool carries = detail::add_overflows(x, y, sum);
  pair.expect((Unsigned{carries} << 64 | sum) == Unsigned{x} + y, "unsigned add_overflows");
  pair.expect(detail::multiply_high(x, y) == Unsigned{x} * y >> 64, "multiply_high");

  const double real = std::ldexp(static_cast<double>(a), static_cast<int>(y % 128) - 64);
  pair.expect(Int128(real), static_cast<Signed>(real), "conversion from double");
}

void check(const Pair& pair) {
  check_operators(pair);
  check_integer<std::int32_t>(pair);
  check_integer<std::uint32_t>(pair);
  check_integer<std::int64_t>(pair);
  check_integer<std::uint64_t>(pair);
  check_halves(pair);
}

/// The powers of two beside each 32-bit digit's ends, their neighbours, and their negatives.
std::vector<Unsigned> edge_values() {
  std::vector<Unsigned> values;
  for (const int bit : {0, 1, 31, 32, 33, 62, 63, 64, 65, 95, 96, 97, 126, 127}) {
    const Unsigned power = Unsigned{1} << bit;
    for (const Unsigned value : {power - 1, power, power + 1}) {
      values.insert(values.end(), {value, -value});
    }
  }
  return values;
}

/// Of any length and sign. Long division corrects its guesses only at extreme digits, so half are.
Unsigned random_value(std::mt19937_64& random) {
  constexpr std::array<std::uint32_t, 4> extremes{0, 1, 0x8000'0000, 0xFFFF'FFFF};
  Unsigned value = 0;
  for (int digit = 0; digit < 4; ++digit) {
    const std::uint64_t bits = random();
    value = value << 32 | (bits % 2 == 0 ? bits >> 32 : extremes[bits / 2 % 4]);
  }
  value >>= random() % 128;
  return random() % 2 == 0 ? value : -value;
}

void check_all() {
  const std::vector<Unsigned> edges = edge_values();
  for (const Unsigned a : edges) {
    for (const Unsigned b : edges) {
      check({a, b});
    }
  }
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 200'000; ++trial) {
    const Pair pair{random_value(random), random_value(random)};
    check(pair);

    // A quotient is hardest to guess beside an exact multiple.
    check({pair.a * pair.b + random() % 3 - 1, pair.b});
  }
}

}  // namespace
}  // namespace tactus::test

int main() {
  tactus::test::check_all();
}
