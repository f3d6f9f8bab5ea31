#pragma once

#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <tl/expected.hpp>

namespace tactus {

/// Why a call failed, in words that can be shown to a user as they are.
struct Error {
  std::string message;
};

/// A value, or the reason that there is none. Tactus reports failure this way and does not throw.
/// It is a tl::expected that the compiler warns of if it is ignored. Cast it to void to mean that.
template <typename T>
class [[nodiscard]] Result : public tl::expected<T, Error> {
  using Expected = tl::expected<T, Error>;

 public:
  using Expected::Expected;
  Result() = default;
  Result(const Expected& other) : Expected(other) {}
  Result(Expected&& other) : Expected(std::move(other)) {}

  // As in tl::expected, but what has an Error is a Result again, so a chain cannot be ignored.

  template <typename F>
  auto map(F&& next) & {
    return as_result(Expected::map(std::forward<F>(next)));
  }
  template <typename F>
  auto map(F&& next) const& {
    return as_result(Expected::map(std::forward<F>(next)));
  }
  template <typename F>
  auto map(F&& next) && {
    return as_result(static_cast<Expected&&>(*this).map(std::forward<F>(next)));
  }

  template <typename F>
  auto transform(F&& next) & {
    return as_result(Expected::transform(std::forward<F>(next)));
  }
  template <typename F>
  auto transform(F&& next) const& {
    return as_result(Expected::transform(std::forward<F>(next)));
  }
  template <typename F>
  auto transform(F&& next) && {
    return as_result(static_cast<Expected&&>(*this).transform(std::forward<F>(next)));
  }

  template <typename F>
  auto map_error(F&& next) & {
    return as_result(Expected::map_error(std::forward<F>(next)));
  }
  template <typename F>
  auto map_error(F&& next) const& {
    return as_result(Expected::map_error(std::forward<F>(next)));
  }
  template <typename F>
  auto map_error(F&& next) && {
    return as_result(static_cast<Expected&&>(*this).map_error(std::forward<F>(next)));
  }

  template <typename F>
  auto or_else(F&& next) & {
    return as_result(Expected::or_else(std::forward<F>(next)));
  }
  template <typename F>
  auto or_else(F&& next) const& {
    return as_result(Expected::or_else(std::forward<F>(next)));
  }
  template <typename F>
  auto or_else(F&& next) && {
    return as_result(static_cast<Expected&&>(*this).or_else(std::forward<F>(next)));
  }

 private:
  template <typename Other>
  static auto as_result(Other other) {
    if constexpr (std::is_same_v<typename Other::error_type, Error>) {
      return Result<typename Other::value_type>(std::move(other));
    } else {
      return other;
    }
  }
};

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

/// Lets and_then() and or_else(), of any tl::expected, take a function that returns a Result.
template <typename T>
struct tl::detail::is_expected_impl<tactus::Result<T>> : std::true_type {};
