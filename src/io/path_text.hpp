#pragma once

#include <filesystem>
#include <string>

#include "math/text.hpp"

namespace tactus::detail {

/// A path as messages show it.
inline std::string path_text(const std::filesystem::path& path) {
  return printable(path.string());
}

}  // namespace tactus::detail
