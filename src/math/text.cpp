#include "math/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

namespace tactus {
namespace {

struct Utf8Character {
  char32_t code = 0;
  std::size_t bytes = 0;
};

std::optional<Utf8Character> first_character(std::string_view text) {
  const auto lead = static_cast<std::uint8_t>(text.front());
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes == 0) {
    return Utf8Character{lead, 1};
  }
  if (bytes == 1 || bytes > 4 || bytes > text.size()) {
    return std::nullopt;
  }
  char32_t code = lead & (0x7FU >> bytes);
  for (const char next : text.substr(1, bytes - 1)) {
    const auto byte = static_cast<std::uint8_t>(next);
    if (std::countl_one(byte) != 1) {
      return std::nullopt;
    }
    code = code << 6 | (byte & 0x3FU);
  }
  constexpr std::array<char32_t, 5> smallest_for_length{0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < smallest_for_length[bytes] || code > 0x10FFFF || surrogate) {
    return std::nullopt;
  }
  return Utf8Character{code, bytes};
}

bool is_control(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0);
}

}  // namespace

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const std::optional<Utf8Character> character = first_character(text);
    if (!character) {
      return false;
    }
    text.remove_prefix(character->bytes);
  }
  return true;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') {
      letter = static_cast<char>(letter - 'A' + 'a');
    }
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string printable(std::string_view text) {
  constexpr std::string_view hex_digits = "0123456789abcdef";
  std::string shown;
  while (!text.empty()) {
    const std::optional<Utf8Character> character = first_character(text);
    if (character && !is_control(character->code)) {
      shown += text.substr(0, character->bytes);
      text.remove_prefix(character->bytes);
    } else {
      const auto byte = static_cast<std::uint8_t>(text.front());
      shown += {'\\', 'x', hex_digits[byte / 16], hex_digits[byte % 16]};
      text.remove_prefix(1);
    }
  }
  return shown;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 200;
  return '"' + printable(text.substr(0, longest)) + (text.size() > longest ? "...\"" : "\"");
}

std::string detail::over_limit(std::uint64_t count, std::string_view what, std::uint64_t limit) {
  return "it has " + std::to_string(count) + ' ' + std::string(what) + "; the limit is " +
         std::to_string(limit);
}

}  // namespace tactus
