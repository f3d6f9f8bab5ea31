#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "tactus/math/result.hpp"
#include "tactus/tactus.h"

// Inside a C function, faults are thrown. guard() turns them into its status.
namespace tactus::capi {

struct Failure {
  tactus_status status = TACTUS_REFUSED;
  std::string message;
};

/// Call in a handler. It keeps the message for tactus_last_error().
tactus_status status_of_exception() noexcept;

template <typename Work>
tactus_status guard(Work work) noexcept {
  try {
    work();
    return TACTUS_OK;
  } catch (...) {
    return status_of_exception();
  }
}

template <typename T>
T take(Result<T> result) {
  if (!result) {
    throw Failure{TACTUS_REFUSED, result.error().message};
  }
  if constexpr (!std::is_void_v<T>) {
    return std::move(*result);
  }
}

template <typename T>
T take(std::optional<T> found, const char* otherwise) {
  if (!found) {
    throw Failure{TACTUS_REFUSED, otherwise};
  }
  return std::move(*found);
}

template <typename T>
T& require(T* pointer, const char* name) {
  if (pointer == nullptr) {
    throw Failure{TACTUS_BAD_ARGUMENT, std::string(name) + " is null"};
  }
  return *pointer;
}

/// Where a call puts what it gives.
template <typename T>
T& result(T* pointer) {
  return require(pointer, "the place for the result");
}

inline std::string_view require_text(const char* text, const char* name) {
  return &require(text, name);
}

inline std::string_view text_or_empty(const char* text) {
  return text != nullptr ? text : "";
}

/// An empty one may be null.
template <typename T>
std::span<T> require_list(T* items, std::size_t count, const char* name) {
  return {count != 0 ? &require(items, name) : items, count};
}

std::vector<std::string> require_texts(const char* const* texts, std::size_t count,
                                       const char* name);

inline std::span<const std::byte> require_bytes(const void* bytes, std::size_t size) {
  return require_list(static_cast<const std::byte*>(bytes), size, "the pointer to the bytes");
}

std::size_t require_index(std::size_t index, std::size_t count, const char* name);

template <typename List>
auto& require_item(List&& list, std::size_t index, const char* name) {
  return list[require_index(index, std::size(list), name)];
}

/// For an enumeration that starts at zero, or a number from zero up.
template <typename Choice>
Choice require_choice(std::int64_t value, Choice last, const char* name) {
  if (value < 0 || value > static_cast<std::int64_t>(last)) {
    throw Failure{TACTUS_BAD_ARGUMENT, std::to_string(value) + " is not " + name};
  }
  return static_cast<Choice>(value);
}

/// The handle is null after a failure.
template <typename Handle, typename Make>
tactus_status create(Handle** handle, Make make) noexcept {
  return guard([&] {
    Handle*& made = require(handle, "the place for the handle");
    made = nullptr;
    made = new Handle(make());  // NOLINT(bugprone-unhandled-exception-at-new): guard() catches.
  });
}

}  // namespace tactus::capi
