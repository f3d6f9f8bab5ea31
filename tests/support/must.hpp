#pragma once

#include <stdexcept>
#include <type_traits>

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

}  // namespace tactus::test
