#include "tactus/math/fixed.hpp"

#include <cmath>
#include <sstream>

#include <rapidcheck.h>

#include "support/results.hpp"
#include "tactus/math/hash.hpp"
#include "tactus/math/real.hpp"

namespace tactus::test {
namespace {

using Int128 = detail::Wide;

constexpr Fixed step = Fixed::from_raw(1);

/// Checks a property of two values of any magnitude, with a fixed seed, and shrinks a failure.
template <typename Property>
testing::AssertionResult holds(Property property) {
  const auto on_raw = [&](std::int64_t a, std::int64_t b, std::uint8_t a_shift,
                          std::uint8_t b_shift) {
    property(Fixed::from_raw(a >> a_shift % 64), Fixed::from_raw(b >> b_shift % 64));
  };
  rc::detail::TestParams settings;
  settings.seed = 1;
  settings.maxSuccess = 3000;
  const auto result = rc::detail::checkTestable(on_raw, rc::detail::TestMetadata(), settings);
  if (result.template is<rc::detail::SuccessResult>()) {
    return testing::AssertionSuccess();
  }
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  return testing::AssertionFailure() << message.str();
}

/// Whether the result is numerator / denominator to the nearest step, or the limit that it passes.
bool is_nearest(Fixed result, Int128 numerator, Int128 denominator) {
  if (denominator < 0) {
    numerator = -numerator;
    denominator = -denominator;
  }
  const Int128 missing = numerator - result.raw() * denominator;
  if ((result == Fixed::max() && missing > 0) || (result == Fixed::min() && missing < 0)) {
    return true;
  }
  return 2 * (missing < 0 ? -missing : missing) <= denominator;
}

TEST(Fixed, OneIs65536) {
  EXPECT_EQ(Fixed(1).raw(), 65536);
  EXPECT_EQ(Fixed::ratio(-85, 2).raw(), -2785280);
  static_assert(!std::is_constructible_v<Fixed, double>);
}

TEST(Fixed, ArithmeticIsNearestOrSaturated) {
  EXPECT_TRUE(holds([](Fixed a, Fixed b) {
    RC_ASSERT(is_nearest(a + b, Int128{a.raw()} + b.raw(), 1));
    RC_ASSERT(is_nearest(a - b, Int128{a.raw()} - b.raw(), 1));
    RC_ASSERT(is_nearest(a * b, Int128{a.raw()} * b.raw(), 65536));
    RC_ASSERT(b == 0 || is_nearest(a / b, Int128{a.raw()} * 65536, b.raw()));
  }));
}

TEST(Fixed, LerpIsNearestAndExactAtItsEnds) {
  EXPECT_TRUE(holds([](Fixed a, Fixed b) {
    const Fixed t = b % 3;
    const Int128 exact = Int128{a.raw()} * (65536 - t.raw()) + Int128{b.raw()} * t.raw();
    RC_ASSERT(is_nearest(lerp(a, b, t), exact, 65536));
    RC_ASSERT(lerp(a, b, 0) == a && lerp(a, b, 1) == b);
  }));
}

TEST(Fixed, SquareRootIsNearest) {
  EXPECT_TRUE(holds([](Fixed a, Fixed /*b*/) {
    const Int128 twice_root = Int128{2} * sqrt(abs(a)).raw();
    const Int128 four_squares = Int128{4} * 65536 * abs(a).raw();
    RC_ASSERT(four_squares <= (twice_root + 1) * (twice_root + 1));
    RC_ASSERT(twice_root == 0 || (twice_root - 1) * (twice_root - 1) <= four_squares);
  }));
  EXPECT_EQ(sqrt(Fixed(-4)), 0);
}

TEST(Fixed, TiesRoundAwayFromZero) {
  EXPECT_EQ(step * Fixed::ratio(1, 2), step);
  EXPECT_EQ(-step * Fixed::ratio(1, 2), -step);
  EXPECT_EQ(step / -2, -step);
  EXPECT_EQ(round(Fixed::ratio(5, 2)), 3);
  EXPECT_EQ(round(Fixed::ratio(-5, 2)), -3);
  EXPECT_EQ(floor(Fixed::ratio(-5, 2)), -3);
  EXPECT_EQ(ceil(Fixed::ratio(-5, 2)), -2);
}

TEST(Fixed, OverflowAndDivisionByZeroAreDefined) {
  EXPECT_EQ(Fixed::max() + step, Fixed::max());
  EXPECT_EQ(-Fixed::min(), Fixed::max());
  EXPECT_EQ(Fixed::min() * Fixed::min(), Fixed::max());
  EXPECT_EQ(Fixed::min() / -step, Fixed::max());
  EXPECT_EQ(lerp(Fixed::min(), Fixed::max(), Fixed::min()), Fixed::min());
  EXPECT_EQ(Fixed(std::int64_t{1} << 60), Fixed::max());
  EXPECT_EQ(Fixed(3) / 0, Fixed::max());
  EXPECT_EQ(Fixed(-3) / 0, Fixed::min());
  EXPECT_EQ(Fixed(0) / 0, 0);
  EXPECT_EQ(Fixed(3) % 0, 0);
  EXPECT_EQ(Fixed::min() % -step, 0);
  EXPECT_EQ(Fixed(-7) % 2, -1);
}

TEST(Fixed, TextRoundTrips) {
  EXPECT_TRUE(
      holds([](Fixed a, Fixed /*b*/) { RC_ASSERT(must(Fixed::parse(a.to_string())) == a); }));
  EXPECT_EQ(must(Fixed::parse(Fixed::min().to_string())), Fixed::min());
  EXPECT_EQ(Fixed::ratio(1, 10).to_string(), "0.1");
  EXPECT_EQ(Fixed::ratio(-85, 2).to_string(), "-42.5");
  EXPECT_EQ((1 - step).to_string(), "0.99998");
  EXPECT_EQ(step.to_string(), "0.00002");
}

TEST(Fixed, ParsesAsTheCLibraryDoes) {
  for (const char* text : {"0", "-0", "+3", ".5", "5.", "1e3", "1.5E-2", "0.00000762939453125",
                           "0.00000762939453124", "123456.789", "000.1", "1e-400"}) {
    EXPECT_EQ(must(Fixed::parse(text)).raw(), std::llround(std::strtod(text, nullptr) * 65536))
        << text;
  }
  for (const char* text : {"", "-", ".", "1,5", "1e", "e5", "0x10", "nan", "1 ", "--1", "1.2.3"}) {
    EXPECT_TRUE(fails_with(Fixed::parse(text), "is not a number")) << text;
  }
  EXPECT_TRUE(fails_with(Fixed::parse("140737488355328"), "out of range"));
  EXPECT_TRUE(fails_with(Fixed::parse("-1e300"), "out of range"));
}

TEST(Fixed, ConvertsAtTheBorderWithFloats) {
  EXPECT_EQ(to_fixed(-1.25).raw(), -81920);
  EXPECT_EQ(to_fixed(1e300), Fixed::max());
  EXPECT_EQ(to_fixed(-HUGE_VAL), Fixed::min());
  EXPECT_EQ(to_fixed(std::nan("")), 0);
}

TEST(Hash, IsXxh3) {
  EXPECT_EQ(hash_text(""), 0x2D06800538D394C2U);
  EXPECT_EQ(hash_text("abc"), 0x78AF5F94892F3950U);
  EXPECT_NE(hash_combine(hash_combine(0, 1), 2), hash_combine(hash_combine(0, 2), 1));
}

}  // namespace
}  // namespace tactus::test
