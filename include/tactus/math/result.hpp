#pragma once

#include <string>
#include <string_view>
#include <utility>

#include <tl/expected.hpp>

namespace tactus {

/// Why a call failed, in words that can be shown to a user as they are.
struct Error {
  std::string message;
};

/// A value, or the reason that there is none. Tactus reports failure this way and does not throw.
template <typename T>
using Result = tl::expected<T, Error>;

/// A failed Result of any type: `return fail("no such clip");`
[[nodiscard]] inline tl::unexpected<Error> fail(std::string message) {
  return tl::unexpected<Error>(Error{std::move(message)});
}

/// Passes an error on as it is.
[[nodiscard]] inline tl::unexpected<Error> fail(const Error& cause) {
  return fail(cause.message);
}

/// Passes an error on, saying where it happened: "Knight.glb: the file is empty".
[[nodiscard]] inline tl::unexpected<Error> fail(std::string_view where, const Error& cause) {
  return fail(std::string(where) + ": " + cause.message);
}

}  // namespace tactus
