#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::detail {

/// A text file's contents, without any byte-order mark. UTF-16 needs one. It throws an InputError.
std::string to_utf8(std::span<const std::byte> file);

/// A picture or a buffer that a text file holds. It throws an InputError.
std::vector<std::byte> decode_base64(std::string_view text);

}  // namespace tactus::detail
