#include "import/blockbench/lzutf8.hpp"

#include <cstdint>
#include <vector>

#include <boost/locale/utf.hpp>

#include "source/checks.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::bedrock {
namespace {

constexpr const char* damaged = "it is compressed, and is damaged or cut short";

/// Each character holds 15 bits. The bytes are padded to an even count, and a last character says
/// whether they had to be.
std::vector<std::uint8_t> bytes_in_characters(std::string_view text) {
  constexpr std::uint32_t end_of_even = 0x8000;
  constexpr std::uint32_t end_of_odd = 0x8001;
  constexpr std::uint32_t escaped_zero = 0x8002;
  constexpr int character_bits = 15;
  std::vector<std::uint8_t> bytes;
  std::uint32_t pending = 0;
  int pending_bits = 0;
  for (auto next = text.begin(); next != text.end();) {
    const std::uint32_t character = boost::locale::utf::utf_traits<char>::decode(next, text.end());
    if (character == end_of_even || (character == end_of_odd && !bytes.empty())) {
      if (character == end_of_odd) {
        bytes.pop_back();
      }
      return bytes;
    }
    if (character >= end_of_even && character != escaped_zero) {
      break;
    }
    pending = pending << character_bits | (character == escaped_zero ? 0 : character);
    pending_bits += character_bits;
    if (pending_bits >= 16) {
      pending_bits -= 16;
      bytes.push_back(static_cast<std::uint8_t>(pending >> (pending_bits + 8)));
      bytes.push_back(static_cast<std::uint8_t>(pending >> pending_bits));
    }
  }
  refuse(damaged);
}

/// The bytes are UTF-8, but a lead byte with no continuation after it begins a copy of earlier
/// text: 110LLLLL 0DDDDDDD, or 111LLLLL 0DDDDDDD DDDDDDDD, for a length and a distance.
template <typename Literal, typename Copy>
void for_each_token(const std::vector<std::uint8_t>& bytes, Literal literal, Copy copy) {
  for (std::size_t next = 0; next < bytes.size();) {
    const std::uint8_t lead = bytes[next++];
    if (lead < 0xC0 || (next < bytes.size() && bytes[next] >= 0x80)) {
      literal(static_cast<char>(lead));
      continue;
    }
    const std::size_t end = next + (lead < 0xE0 ? 1 : 2);
    if (end > bytes.size()) {
      refuse(damaged);
    }
    std::size_t distance = 0;
    for (; next < end; ++next) {
      distance = distance << 8 | bytes[next];
    }
    copy(std::size_t{lead} & 0x1FU, distance);
  }
}

}  // namespace

std::string decompress_lzutf8(std::string_view text, std::size_t most_bytes) {
  const std::vector<std::uint8_t> bytes = bytes_in_characters(text);

  // Measuring first checks it all before it takes any memory.
  std::uint64_t size = 0;
  for_each_token(
      bytes, [&](char /*letter*/) { ++size; },
      [&](std::size_t length, std::size_t distance) {
        if (distance == 0 || distance > size) {
          refuse(damaged);
        }
        size += length;
      });
  source::check_count(size, "bytes once it is unpacked", most_bytes);
  std::string unpacked;
  unpacked.reserve(static_cast<std::size_t>(size));
  for_each_token(
      bytes, [&](char letter) { unpacked.push_back(letter); },
      [&](std::size_t length, std::size_t distance) {
        // A copy may overlap itself.
        for (std::size_t copied = 0; copied < length; ++copied) {
          unpacked.push_back(unpacked[unpacked.size() - distance]);
        }
      });
  return unpacked;
}

}  // namespace tactus::detail::bedrock
