#pragma once

#include <string>
#include <string_view>

namespace tactus::detail::bedrock {

/// Undoes the LZUTF8 library's compression, in its "StorageBinaryString" encoding. It throws an
/// InputError.
std::string decompress_lzutf8(std::string_view text, std::size_t most_bytes);

}  // namespace tactus::detail::bedrock
