#pragma once

#include <string>

#include <gtest/gtest.h>

#include "support/must.hpp"

namespace tactus::test {

inline testing::AssertionResult contains(const std::string& text, const std::string& part) {
  if (text.find(part) == std::string::npos) {
    return testing::AssertionFailure() << '"' << text << "\" lacks \"" << part << '"';
  }
  return testing::AssertionSuccess();
}

template <typename T>
testing::AssertionResult fails_with(const Result<T>& result, const std::string& cause) {
  if (result) {
    return testing::AssertionFailure() << "it succeeded, instead of failing with: " << cause;
  }
  return contains(result.error().message, cause);
}

}  // namespace tactus::test
