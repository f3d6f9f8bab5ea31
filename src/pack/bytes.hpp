#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "tactus/math/result.hpp"

// Numbers are copied as they lie in memory: hash.cpp asserts that this is little-endian.
namespace tactus::detail {

using Bytes = std::vector<std::byte>;
using ByteSpan = std::span<const std::byte>;

inline std::string_view as_text(ByteSpan bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

template <typename T>
concept Plain = std::is_trivially_copyable_v<T>;

inline constexpr std::size_t max_varint_bytes = 10;

/// 0, -1, 1, -2 and so on become 0, 1, 2, 3.
constexpr std::uint64_t fold_sign(std::int64_t value) {
  return static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63);
}

constexpr std::int64_t unfold_sign(std::uint64_t folded) {
  return static_cast<std::int64_t>(folded >> 1 ^ (0 - (folded & 1)));
}

/// Folds the sign, and then puts seven bits into each byte. Returns the end.
inline std::byte* put_varint(std::byte* out, std::int64_t number) {
  std::uint64_t bits = fold_sign(number);
  for (; bits >= 0x80; bits >>= 7) {
    *out++ = static_cast<std::byte>(bits | 0x80);
  }
  *out = static_cast<std::byte>(bits);
  return out + 1;
}

class ByteWriter {
 public:
  template <Plain T>
  void write(const T& value) {
    write_bytes(std::as_bytes(std::span(&value, 1)));
  }

  /// The values alone, for a reader that knows how many there are.
  template <Plain T>
  void write_array(const std::vector<T>& values) {
    write_bytes(std::as_bytes(std::span(values)));
  }

  /// A count and then the values.
  template <Plain T>
  void write_list(const std::vector<T>& values) {
    write_count(values.size());
    write_array(values);
  }

  /// A count, and then whatever write_item() writes of each.
  template <typename Item, typename Write>
  void write_each(const std::vector<Item>& items, Write write_item) {
    write_count(items.size());
    std::ranges::for_each(items, write_item);
  }

  void write_count(std::size_t count) { write(static_cast<std::uint32_t>(count)); }
  void write_name(std::string_view name);
  void write_bytes(ByteSpan bytes);

  [[nodiscard]] ByteSpan bytes() const { return bytes_; }
  [[nodiscard]] Bytes take() { return std::move(bytes_); }

 private:
  Bytes bytes_;
};

/// Reads untrusted bytes. After the first fault it gives only zeros and empty lists, so a decoder
/// reads straight through and asks finish() once. It never allocates more than its input holds.
class ByteReader {
 public:
  explicit ByteReader(ByteSpan bytes) : remaining_(bytes) {}

  template <Plain T>
  T read() {
    T value{};
    std::ranges::copy(read_bytes(sizeof(T)), std::as_writable_bytes(std::span(&value, 1)).begin());
    return value;
  }

  template <Plain T>
  std::vector<T> read_array(std::uint64_t count) {
    const ByteSpan bytes = read_bytes(count * sizeof(T));
    std::vector<T> values(bytes.size() / sizeof(T));
    std::ranges::copy(bytes, std::as_writable_bytes(std::span(values)).begin());
    return values;
  }

  template <Plain T>
  std::vector<T> read_list() {
    return read_array<T>(read<std::uint32_t>());
  }

  /// Grows the list as read_item() fills each in, so that a false count costs no memory.
  template <typename Item, typename Read>
  void read_each(std::vector<Item>& items, std::size_t limit, std::string_view what,
                 Read read_item) {
    const std::size_t count = read_count(limit, what);
    while (items.size() < count && ok()) {
      read_item(items.emplace_back());
    }
  }

  /// A byte for a bool or an enum, up to `last`.
  template <typename Choice>
  Choice read_choice(Choice last) {
    const auto byte = read<std::uint8_t>();
    if (byte > static_cast<std::uint8_t>(last)) {
      set_fault("it holds an option that this build does not know");
      return {};
    }
    return static_cast<Choice>(byte);
  }

  /// `what` is the plural that an error uses, such as "joints".
  std::size_t read_count(std::size_t limit, std::string_view what);

  std::int64_t read_varint();
  std::string read_name();
  ByteSpan read_bytes(std::uint64_t count);

  /// Does nothing after an earlier fault.
  void set_fault(std::string message);
  void require(bool condition, std::string_view fault);

  [[nodiscard]] bool ok() const { return fault_.empty(); }
  [[nodiscard]] ByteSpan remaining() const { return remaining_; }

  /// The first fault, if any. Unread bytes are one.
  [[nodiscard]] Result<void> finish() const;

 private:
  ByteSpan remaining_;
  std::string fault_;
};

}  // namespace tactus::detail
