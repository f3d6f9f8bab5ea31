#pragma once

#include <algorithm>
#include <cstring>
#include <functional>
#include <iterator>

#include "common/guard.hpp"

// Reading and writing a caller's structs and arrays. A program that was built with another release
// may have a shorter or a longer form of a struct that starts with `struct_size`.
namespace tactus::capi {

template <typename T>
concept Growable = requires(T value) {
  value.struct_size;
};

/// Its defaults are not zeros, so its init function leaves a mark to show that it was called.
template <typename T>
concept NeedsInit = requires(T value) {
  value.init_mark;
};

inline constexpr std::size_t init_mark = 0x7ac7'1417;

/// Reads a `struct_size`, and refuses one that was never set.
std::size_t require_struct_size(const void* given, std::size_t alignment);

/// Copies over `known` what the caller's struct has of it. Any more must be zeros.
void read_bytes(const void* given, std::size_t given_size, void* known, std::size_t known_size);

/// Fields that the caller's form lacks keep their defaults.
template <Growable T>
T read(const T* given, const char* name, T defaults = {}) {
  require(given, name);
  read_bytes(given, require_struct_size(given, alignof(T)), &defaults, sizeof(T));
  if constexpr (NeedsInit<T>) {
    if (defaults.init_mark != init_mark) {
      throw Failure{TACTUS_BAD_ARGUMENT, "a struct that has an init function must start with it"};
    }
  }
  return defaults;
}

/// The same, where null stands for all the defaults.
template <Growable T>
T read_if_given(const T* given, T defaults = {}) {
  return given != nullptr ? read(given, "", defaults) : defaults;
}

/// The first item's size is that of them all.
template <Growable T>
T read_item(const T* items, std::size_t index) {
  const std::size_t size = require_struct_size(items, alignof(T));
  T item{};
  read_bytes(reinterpret_cast<const std::byte*>(items) + index * size, size, &item, sizeof(T));
  return item;
}

template <Growable T>
std::vector<T> read_list(const T* items, std::size_t count, const char* name) {
  std::vector<T> list(require_list(items, count, name).size());
  for (std::size_t index = 0; index < count; ++index) {
    list[index] = read_item(items, index);
  }
  return list;
}

/// Writes the fields that both forms have, and leaves any others alone.
template <Growable T>
void write_bytes(void* place, std::size_t size, T value) {
  value.struct_size = size;
  if constexpr (NeedsInit<T>) {
    value.init_mark = init_mark;
  }
  std::memcpy(place, &value, std::min(size, sizeof(T)));
}

template <Growable T>
void write(T* place, const T& value) {
  result(place);
  write_bytes(place, require_struct_size(place, alignof(T)), value);
}

/// For an init function. Fields that this release lacks become zeros, which read() accepts.
template <Growable T>
void initialize(T* place, std::size_t size, const T& defaults) {
  if (place != nullptr && size >= sizeof(std::size_t)) {
    std::memset(place, 0, size);
    write_bytes(place, size, defaults);
  }
}

/// The part of a caller's array that `needed` items fill. It sets the count either way.
template <typename T>
std::span<T> require_room(T* items, std::size_t* count, std::size_t needed) {
  if (std::exchange(require(count, "the count"), needed) < needed) {
    throw Failure{TACTUS_NO_ROOM, "the array needs room for " + std::to_string(needed)};
  }
  return require_list(items, needed, "the array");
}

/// Fills a caller's array with each item of a list, converted.
template <typename T, typename List, typename Convert = std::identity>
void write_list(T* items, std::size_t* count, const List& list, Convert convert = {}) {
  if (require_room(items, count, std::size(list)).empty()) {
    return;
  }
  if constexpr (Growable<T>) {
    const std::size_t size = require_struct_size(items, alignof(T));
    auto* place = reinterpret_cast<std::byte*>(items);
    for (const auto& item : list) {
      write_bytes<T>(std::exchange(place, place + size), size, convert(item));
    }
  } else {
    std::ranges::transform(list, items, convert);
  }
}

/// For bytes that a handle keeps.
inline void lend(std::span<const std::byte> kept, const void** bytes, std::size_t* size) {
  result(bytes) = kept.data();
  result(size) = kept.size();
}

/// Views an array of a C++ struct as the C one with the same fields, or the reverse.
template <typename To, typename From>
To* same_layout(From* items) {
  static_assert(sizeof(To) == sizeof(From) && alignof(To) == alignof(From));
  static_assert(std::is_standard_layout_v<From> && std::is_standard_layout_v<To>);
  return reinterpret_cast<To*>(items);
}

}  // namespace tactus::capi
