#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>

#include "support/files.hpp"

namespace tactus::test {
namespace {

TEST(RealData, AskingForWhatIsMissingSkipsTheTest) {
  testing::TestPartResultArray results;
  bool is_found = true;
  {
    const testing::ScopedFakeTestPartResultReporter reporter(&results);
    is_found = real_data("no such folder").has_value();
  }
  EXPECT_FALSE(is_found);
  ASSERT_EQ(results.size(), 1);
  EXPECT_TRUE(results.GetTestPartResult(0).skipped());
}

}  // namespace
}  // namespace tactus::test
