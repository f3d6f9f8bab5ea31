#pragma once

#include <stdexcept>
#include <string>
#include <type_traits>

#include <gtest/gtest.h>

#include "tactus/math/result.hpp"

namespace tactus::test {

/// The value. An error fails the test with its message.
template <typename T>
T must(Result<T> result) {
  if (!result) {
    throw std::runtime_error(result.error().message);
  }
  if constexpr (!std::is_void_v<T>) {
    return std::move(*result);
  }
}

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
