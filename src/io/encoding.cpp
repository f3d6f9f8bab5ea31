#include "io/encoding.hpp"

#include <locale>

#include "source/refusal.hpp"

namespace tactus::detail {
namespace {

/// As Windows PowerShell and Notepad can write it.
std::string from_utf16(std::string_view bytes, bool is_big_endian) {
  std::u16string units;
  for (std::size_t index = 0; index + 1 < bytes.size(); index += 2) {
    const auto first = static_cast<unsigned char>(bytes[index]);
    const auto second = static_cast<unsigned char>(bytes[index + 1]);
    units += static_cast<char16_t>(is_big_endian ? first << 8 | second : second << 8 | first);
  }
  const auto& codec =
      std::use_facet<std::codecvt<char16_t, char8_t, std::mbstate_t>>(std::locale::classic());
  std::u8string text(3 * units.size(), 0);
  std::mbstate_t state{};
  const char16_t* read = nullptr;
  char8_t* written = nullptr;
  codec.out(state, units.data(), units.data() + units.size(), read, text.data(),
            text.data() + text.size(), written);
  if (bytes.size() % 2 != 0 || read != units.data() + units.size()) {
    refuse("it begins like UTF-16, but is not");
  }
  return {text.data(), written};
}

}  // namespace

std::string to_utf8(std::span<const std::byte> file) {
  const std::string_view bytes(reinterpret_cast<const char*>(file.data()), file.size());
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    return from_utf16(bytes.substr(2), bytes.starts_with("\xFE"));
  }
  if (bytes.find('\0') != std::string_view::npos) {
    refuse("it is not a text file, or is UTF-16 with no byte-order mark");
  }
  return std::string(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
}

std::vector<std::byte> decode_base64(std::string_view text) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::vector<std::byte> bytes;
  std::size_t bits = 0;
  int count = 0;
  for (const char letter : text.substr(0, text.find('='))) {
    const std::size_t digit = digits.find(letter);
    if (digit == std::string_view::npos) {
      refuse("its picture is not base64");
    }
    bits = bits << 6 | digit;
    count += 6;
    if (count >= 8) {
      count -= 8;
      bytes.push_back(static_cast<std::byte>(bits >> count));
    }
  }
  return bytes;
}

}  // namespace tactus::detail
