#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "pack/bytes.hpp"
#include "tactus/math/fixed.hpp"

// Bits go lowest first. docs/wire-format.md has the codes, of which saved state stores numbers and
// integers. The writer and the reader have the same calls, so that one template can serve both.
namespace tactus::detail {

inline constexpr std::uint64_t any_number = std::numeric_limits<std::uint64_t>::max();

/// Up to its highest one.
constexpr int bits_in(std::uint64_t value) {
  return std::numeric_limits<std::uint64_t>::digits - std::countl_zero(value);
}

/// The bits that tell so many choices apart.
constexpr int width_for(std::size_t choices) {
  return choices > 1 ? bits_in(choices - 1) : 0;
}

class BitWriter {
 public:
  static constexpr bool reads = false;

  // Only reading can fail.
  static bool ok() { return true; }
  static void require(bool /*condition*/) {}

  [[nodiscard]] std::size_t bit_count() const { return count_; }

  /// The last is filled out with zeros.
  [[nodiscard]] ByteSpan bytes() const { return ByteSpan(bytes_).first((count_ + 7) / 8); }

  void clear() {
    count_ = 0;
    last_byte_ = 0;
  }

  /// The low bits of the value.
  void put(std::uint64_t value, int width) {
    if (width > piece_bits) {
      put_piece(value, piece_bits);
      put_piece(value >> piece_bits, width - piece_bits);
    } else {
      put_piece(value, width);
    }
  }

  void append(const BitWriter& other) { append(other, 0, other.count_); }

  /// The other's bits from `first` to before `end`.
  void append(const BitWriter& other, std::size_t first, std::size_t end);

  void flag(bool value) { put(value ? 1 : 0, 1); }

  template <typename T>
  void bits(T value, int width) {
    put(static_cast<std::uint64_t>(value), width);
  }

  /// Zero takes one bit, and small numbers few.
  template <typename T>
  void number(T value, std::uint64_t /*high*/ = any_number) {
    put_number(static_cast<std::uint64_t>(value));
  }

  void integer(std::int64_t value);

  /// Whole numbers and simple fractions take few bits.
  void fixed(Fixed value);
  void text(std::string_view value);

  template <typename T, typename Visit>
  void optional(const std::optional<T>& value, Visit visit) {
    flag(value.has_value());
    if (value) {
      visit(*value);
    }
  }

  template <typename Items, typename Visit>
  void list(const Items& items, std::size_t /*limit*/, Visit visit) {
    number(items.size());
    for (const auto& item : items) {
      visit(item);
    }
  }

 private:
  /// What fits in a word beside a byte that is partly used.
  static constexpr int piece_bits = 56;

  void put_piece(std::uint64_t value, int width) {
    if (bytes_.size() < count_ / 8 + sizeof(std::uint64_t)) [[unlikely]] {
      grow();
    }
    const std::size_t first = std::exchange(count_, count_ + static_cast<std::size_t>(width));
    const std::uint64_t word = last_byte_ | (value & ((std::uint64_t{1} << width) - 1))
                                                << first % 8;
    last_byte_ = word >> (count_ / 8 - first / 8) * 8;
    std::memcpy(bytes_.data() + first / 8, &word, sizeof(word));
  }

  void put_number(std::uint64_t value);
  void grow();

  Bytes bytes_;
  std::size_t count_ = 0;

  /// The bits of the byte that is partly used. Reading them back from memory is slower.
  std::uint64_t last_byte_ = 0;
};

/// For untrusted bytes. After the first fault it gives only zeros.
class BitReader {
 public:
  static constexpr bool reads = true;

  explicit BitReader(ByteSpan bytes) : bytes_(bytes) {}

  [[nodiscard]] bool ok() const { return ok_; }
  void require(bool condition) { ok_ &= condition; }

  /// Whether all has been well, and only the zeros of the last byte are left.
  [[nodiscard]] bool is_finished();

  [[nodiscard]] std::size_t position() const { return position_; }

  /// There must be that many.
  void skip(std::size_t count) { position_ += count; }

  /// Appends the next bits to a writer.
  void copy_to(BitWriter& out, std::size_t count);

  std::uint64_t take(int width);
  std::uint64_t take_number(std::uint64_t high = any_number);

  void flag(bool& value) { value = take(1) != 0; }

  template <typename T>
  void bits(T& value, int width) {
    value = static_cast<T>(take(width));
  }

  template <typename T>
  void number(T& value, std::uint64_t high = std::numeric_limits<T>::max()) {
    value = static_cast<T>(take_number(high));
  }

  void integer(std::int64_t& value);
  void fixed(Fixed& value);
  void text(std::string& value);

  template <typename T, typename Visit>
  void optional(std::optional<T>& value, Visit visit) {
    value.reset();
    if (take(1) != 0) {
      visit(value.emplace(T()));
    }
  }

  /// Grows the list as it reads, so that a false count costs no memory.
  template <typename Items, typename Visit>
  void list(Items& items, std::size_t limit, Visit visit) {
    items.clear();
    for (std::uint64_t left = take_number(limit); left > 0 && ok_; --left) {
      visit(items.emplace_back());
    }
  }

 private:
  ByteSpan bytes_;
  std::size_t position_ = 0;
  bool ok_ = true;
};

}  // namespace tactus::detail
