#pragma once

#include <new>
#include <sstream>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "tactus/math/result.hpp"

// Offline code meets faults deep inside nested data, so it throws them, and each public function
// turns them back into a Result. The runtime never throws.
namespace tactus::detail {

class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// No fault of a file's, and so never passed over as one.
class OutOfMemory : public InputError {
 public:
  using InputError::InputError;
};

/// Joins text and numbers.
template <typename... Parts>
std::string words(const Parts&... parts) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  (text << ... << parts);
  return text.str();
}

template <typename... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  throw InputError(words(parts...));
}

inline constexpr const char* out_of_memory = "there is not enough memory";

/// Runs `work`, and puts `where` in front of any refusal.
template <typename Work>
decltype(auto) within(const std::string& where, Work work) {
  try {
    return work();
  } catch (const OutOfMemory& refusal) {
    throw OutOfMemory(words(where, ": ", refusal.what()));
  } catch (const InputError& refusal) {
    refuse(where, ": ", refusal.what());
  } catch (const std::bad_alloc&) {
    throw OutOfMemory(words(where, ": ", out_of_memory));
  }
}

template <typename T>
T or_refuse(Result<T> result) {
  if (!result && result.error().message.ends_with(out_of_memory)) {
    throw OutOfMemory(result.error().message);
  }
  if (!result) {
    refuse(result.error().message);
  }
  if constexpr (!std::is_void_v<T>) {
    return std::move(*result);
  }
}

template <typename Work>
Result<std::invoke_result_t<Work>> catch_input_error(Work work) {
  try {
    if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
      work();
      return {};
    } else {
      return work();
    }
  } catch (const InputError& refusal) {
    return fail(refusal.what());
  } catch (const std::bad_alloc&) {
    return fail(out_of_memory);
  }
}

}  // namespace tactus::detail
