#include "source/repeatable_math.hpp"

#include <cmath>

#include <gtest/gtest.h>

#include "support/random.hpp"

namespace tactus::test {
namespace {

TEST(RepeatableMath, IsAsExactAsTheCLibrary) {
  Random random(1);
  for (int trial = 0; trial < 20'000; ++trial) {
    const double size = std::exp2(random.between(-30, 19));
    const double x = size * random.between(-1, 1);
    const double y = random.between(-1, 1);
    ASSERT_NEAR(repeatable::sin(x), std::sin(x), 1e-15) << x;
    ASSERT_NEAR(repeatable::cos(x), std::cos(x), 1e-15) << x;
    ASSERT_NEAR(repeatable::atan2(y, x), std::atan2(y, x), 1e-15) << y << ", " << x;
    ASSERT_NEAR(repeatable::acos(y), std::acos(y), 1e-15) << y;
    ASSERT_NEAR(repeatable::log2(size), std::log2(size), 1e-14) << size;
    ASSERT_NEAR(repeatable::pow(size, 2 + y) / std::pow(size, 2 + y), 1, 1e-13) << size;
  }
}

TEST(RepeatableMath, TakesTheEndsOfEachRange) {
  for (const double y : {0.0, -0.0, 1.0, -1.0}) {
    for (const double x : {0.0, -0.0, 1.0, -1.0}) {
      EXPECT_DOUBLE_EQ(repeatable::atan2(y, x), std::atan2(y, x)) << y << ", " << x;
    }
  }
  EXPECT_EQ(repeatable::acos(1.5), 0);
  EXPECT_EQ(repeatable::acos(-1), std::acos(-1.0));
  EXPECT_EQ(repeatable::log2(0x1p-1070), -1070);
  EXPECT_EQ(repeatable::pow(0, 0.5), 0);
  EXPECT_EQ(repeatable::pow(1, 1e30), 1);
  EXPECT_EQ(repeatable::pow(0.5, 1e30), 0);
  EXPECT_LE(std::abs(repeatable::sin(1e300)), 1);
  EXPECT_TRUE(std::isnan(repeatable::cos(HUGE_VAL)));
}

}  // namespace
}  // namespace tactus::test
