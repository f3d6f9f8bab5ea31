#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <type_traits>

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
T& require(T* pointer, const char* name) {
  if (pointer == nullptr) {
    throw Failure{TACTUS_BAD_ARGUMENT, std::string(name) + " is null"};
  }
  return *pointer;
}

inline std::string_view require_text(const char* text, const char* name) {
  return &require(text, name);
}

/// An empty one may be null.
template <typename T>
std::span<T> require_list(T* items, std::size_t count, const char* name) {
  return {count != 0 ? &require(items, name) : items, count};
}

inline std::span<const std::byte> require_bytes(const void* bytes, std::size_t size) {
  return require_list(static_cast<const std::byte*>(bytes), size, "the pointer to the bytes");
}

std::size_t require_index(std::size_t index, std::size_t count, const char* name);

/// For an enumeration that starts at zero.
template <typename Choice>
Choice require_choice(std::int64_t value, Choice last, const char* name) {
  if (value < 0 || value > static_cast<std::int64_t>(last)) {
    throw Failure{TACTUS_BAD_ARGUMENT, std::to_string(value) + " is not " + name};
  }
  return static_cast<Choice>(value);
}

/// The part of a caller's array that `needed` items fill. It sets the count either way.
template <typename T>
std::span<T> require_room(T* items, std::size_t* count, std::size_t needed) {
  if (std::exchange(require(count, "the count"), needed) < needed) {
    throw Failure{TACTUS_NO_ROOM, "the array needs room for " + std::to_string(needed)};
  }
  return require_list(items, needed, "the array");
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
