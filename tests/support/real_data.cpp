// Apart from files.cpp, which programs without GoogleTest use too.

#include <cstdlib>

#include <gtest/gtest.h>

#include "support/files.hpp"

namespace tactus::test {
namespace {

void mark_as_skipped(std::string_view folder) {
  GTEST_SKIP() << "TACTUS_TEST_DATA is not set, or has no folder " << folder;
}

}  // namespace

std::optional<std::filesystem::path> real_data(std::string_view folder) {
  const char* root = std::getenv("TACTUS_TEST_DATA");
  if (root == nullptr || *root == '\0' ||
      !std::filesystem::is_directory(std::filesystem::path(root) / folder)) {
    mark_as_skipped(folder);
    return std::nullopt;
  }
  return std::filesystem::path(root) / folder;
}

}  // namespace tactus::test
