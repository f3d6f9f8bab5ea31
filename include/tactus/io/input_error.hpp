#pragma once

#include <new>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "tactus/math/result.hpp"

// For importers and tools, which meet faults deep inside nested data: throw them there, and turn
// them back into a Result at the top. The runtime does not use this.
namespace tactus {

class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// No fault of a file's, and so never passed over as one.
class OutOfMemory : public InputError {
 public:
  using InputError::InputError;
};

/// Joins text and numbers, whatever the locale.
template <typename... Parts>
std::string words(const Parts&... parts) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  (text << ... << parts);
  return text.str();
}

/// Throws an InputError with these words.
template <typename... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  throw InputError(words(parts...));
}

inline constexpr const char* out_of_memory = "there is not enough memory";

/// Runs `work`, and puts `where` in front of any InputError.
template <typename Work>
decltype(auto) within(const std::string& where, Work work) {
  try {
    return work();
  } catch (const OutOfMemory& error) {
    throw OutOfMemory(words(where, ": ", error.what()));
  } catch (const InputError& error) {
    refuse(where, ": ", error.what());
  } catch (const std::bad_alloc&) {
    throw OutOfMemory(words(where, ": ", out_of_memory));
  }
}

/// The value, or else its error is thrown.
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

/// The same, with `where` in front of the error.
template <typename T>
T or_refuse(const std::string& where, Result<T> result) {
  return within(where, [&] { return or_refuse(std::move(result)); });
}

/// For a part that the rest can do without. Runs `work`, and gives the message of any InputError
/// but OutOfMemory.
template <typename Work>
std::optional<std::string> fault_of(Work&& work) {
  try {
    work();
    return std::nullopt;
  } catch (const OutOfMemory&) {
    throw;
  } catch (const InputError& error) {
    return error.what();
  }
}

/// The reverse of or_refuse().
template <typename Work>
Result<std::invoke_result_t<Work>> catch_input_error(Work work) {
  try {
    if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
      work();
      return {};
    } else {
      return work();
    }
  } catch (const InputError& error) {
    return fail(error.what());
  } catch (const std::bad_alloc&) {
    return fail(out_of_memory);
  }
}

}  // namespace tactus
