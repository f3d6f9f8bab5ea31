#include "io/encoding.hpp"

#include <cstring>

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <boost/endian/conversion.hpp>
#include <boost/locale/encoding_utf.hpp>

#include "pack/bytes.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail {
namespace {

/// As Windows PowerShell and Notepad can write it.
std::string from_utf16(std::string_view bytes, boost::endian::order order) {
  constexpr const char* not_utf16 = "it begins like UTF-16, but is not";
  if (bytes.size() % 2 != 0) {
    refuse(not_utf16);
  }
  std::u16string units(bytes.size() / 2, 0);
  std::memcpy(units.data(), bytes.data(), 2 * units.size());
  for (char16_t& unit : units) {
    unit = boost::endian::conditional_reverse(unit, order, boost::endian::order::native);
  }
  try {
    return boost::locale::conv::utf_to_utf<char>(units, boost::locale::conv::stop);
  } catch (const boost::locale::conv::conversion_error&) {
    refuse(not_utf16);
  }
}

}  // namespace

std::string to_utf8(std::span<const std::byte> file) {
  const std::string_view bytes = detail::as_text(file);
  if (bytes.starts_with("\xFF\xFE")) {
    return from_utf16(bytes.substr(2), boost::endian::order::little);
  }
  if (bytes.starts_with("\xFE\xFF")) {
    return from_utf16(bytes.substr(2), boost::endian::order::big);
  }
  if (bytes.find('\0') != std::string_view::npos) {
    refuse("it is not a text file, or is UTF-16 with no byte-order mark");
  }
  return std::string(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
}

std::vector<std::byte> decode_base64(std::string_view text) {
  namespace iterators = boost::archive::iterators;
  using Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
  std::vector<std::byte> bytes(text.substr(0, text.find('=')).size() * 6 / 8);
  try {
    Decoder next(text.data());
    for (std::byte& byte : bytes) {
      byte = static_cast<std::byte>(*next);
      ++next;
    }
  } catch (const iterators::dataflow_exception&) {
    refuse("its data is not base64");
  }
  return bytes;
}

}  // namespace tactus::detail
