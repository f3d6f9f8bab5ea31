#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace tactus::detail {

/// A text file's contents, without any byte-order mark. UTF-16 needs one. It throws a Refusal.
std::string to_utf8(std::span<const std::byte> file);

}  // namespace tactus::detail
