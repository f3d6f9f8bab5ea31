#include "pack/bits.hpp"

#include <algorithm>
#include <bit>

#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

constexpr int byte_bits = 8;
constexpr int shift_bits = 4;

}  // namespace

void BitWriter::grow() {
  bytes_.resize(2 * (count_ / byte_bits + sizeof(std::uint64_t)));
}

void BitWriter::append(const BitWriter& other, std::size_t first, std::size_t end) {
  for (std::size_t next = first; next < end; next += piece_bits) {
    const std::size_t byte = next / byte_bits;
    std::uint64_t word = 0;
    std::memcpy(&word, &other.bytes_[byte], std::min(sizeof(word), other.bytes_.size() - byte));
    put(word >> next % byte_bits, static_cast<int>(std::min<std::size_t>(end - next, piece_bits)));
  }
}

/// Elias's delta code, with room for zero. A leading one is never written.
void BitWriter::put_number(std::uint64_t value) {
  const int width = bits_in(value);
  const auto size = static_cast<std::uint64_t>(width) + 1;
  const int zeros = bits_in(size) - 1;
  const std::uint64_t head = (size << 1 ^ std::uint64_t{1} << (zeros + 1) ^ 1) << zeros;
  const int head_bits = 2 * zeros + 1;
  const int tail_bits = std::max(width - 1, 0);
  if (head_bits + tail_bits <= piece_bits) {
    put_piece(head | value << head_bits, head_bits + tail_bits);
  } else {
    put_piece(head, head_bits);
    put(value, tail_bits);
  }
}

void BitWriter::integer(std::int64_t value) {
  const auto bits = static_cast<std::uint64_t>(value);
  put_number(value < 0 ? 0 - bits : bits);
  if (value != 0) {
    flag(value < 0);
  }
}

void BitWriter::fixed(Fixed value) {
  const int shift = std::countr_zero(static_cast<std::uint64_t>(value.raw() | Fixed::raw_one));
  integer(value.raw() >> shift);
  if (value != 0) {
    flag(shift != Fixed::fraction_bits);
    put(static_cast<std::uint64_t>(shift), shift != Fixed::fraction_bits ? shift_bits : 0);
  }
}

void BitWriter::text(std::string_view value) {
  list(value, limits::name_bytes, [&](char letter) { bits(letter, byte_bits); });
}

bool BitReader::is_finished() {
  const std::size_t left = bytes_.size() * byte_bits - position_;
  return left < byte_bits && take(static_cast<int>(left)) == 0 && ok_;
}

void BitReader::copy_to(BitWriter& out, std::size_t count) {
  constexpr std::size_t at_once = 56;
  for (std::size_t done = 0; done < count && ok_; done += at_once) {
    const auto width = static_cast<int>(std::min(count - done, at_once));
    out.put(take(width), width);
  }
}

std::uint64_t BitReader::take(int width) {
  require(position_ + static_cast<std::size_t>(std::max(width, 0)) <= bytes_.size() * byte_bits);
  std::uint64_t value = 0;
  for (int done = 0; done < width && ok_;) {
    const int used = static_cast<int>(position_ % byte_bits);
    const int taken = std::min(width - done, byte_bits - used);
    const auto byte = static_cast<std::uint64_t>(bytes_[position_ / byte_bits]);
    value |= (byte >> used & ((1U << taken) - 1)) << done;
    done += taken;
    position_ += static_cast<std::size_t>(taken);
  }
  return value;
}

std::uint64_t BitReader::take_number(std::uint64_t high) {
  constexpr int max_zeros = 6;
  int zeros = 0;
  while (ok_ && take(1) == 0) {
    require(++zeros <= max_zeros);
  }
  const int width = static_cast<int>(std::uint64_t{1} << zeros | take(zeros)) - 1;
  require(width <= std::numeric_limits<std::uint64_t>::digits);
  const std::uint64_t value =
      ok_ && width > 0 ? std::uint64_t{1} << (width - 1) | take(width - 1) : 0;
  require(value <= high);
  return ok_ ? value : 0;
}

void BitReader::integer(std::int64_t& value) {
  const std::uint64_t magnitude = take_number();
  value = static_cast<std::int64_t>(magnitude != 0 && take(1) != 0 ? 0 - magnitude : magnitude);
}

void BitReader::fixed(Fixed& value) {
  std::int64_t shifted = 0;
  integer(shifted);
  const std::uint64_t shift =
      shifted != 0 && take(1) != 0 ? take(shift_bits) : Fixed::fraction_bits;
  value = Fixed::from_raw(static_cast<std::int64_t>(static_cast<std::uint64_t>(shifted) << shift));
}

void BitReader::text(std::string& value) {
  value.clear();
  for (std::uint64_t left = take_number(limits::name_bytes); left > 0 && ok_; --left) {
    value += static_cast<char>(take(byte_bits));
  }
}

}  // namespace tactus::detail
