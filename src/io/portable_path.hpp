#pragma once

#include <algorithm>

#include "tactus/io/file.hpp"

namespace tactus::detail {

/// For a path in a file, which has backslashes if it was written on Windows.
inline std::filesystem::path portable_path(std::string_view text) {
  std::string forward(text);
  std::ranges::replace(forward, '\\', '/');
  return path_of(forward);
}

/// utf8_of(), with forward slashes.
inline std::string generic_utf8_of(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace tactus::detail
