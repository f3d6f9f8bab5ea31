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

}  // namespace tactus::detail
