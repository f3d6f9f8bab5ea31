#pragma once

#include <cstddef>
#include <filesystem>
#include <set>
#include <vector>

#include "import/gltf/container.hpp"
#include "import/gltf/screen.hpp"

namespace tactus::detail::gltf {

using Buffer = std::vector<std::byte>;

struct Buffers {
  /// Each has exactly its declared length.
  std::vector<Buffer> contents;

  /// The separate files that they came from.
  std::set<std::filesystem::path> files;
};

Buffer decode_data_uri(std::string_view uri);

/// It refuses a URI that is not a relative path.
std::filesystem::path find_file(const std::string& uri, const std::filesystem::path& folder);

/// Only local, relative files are opened.
Buffers load_buffers(const std::vector<BufferSource>& sources, const Container& container,
                     const std::filesystem::path& folder);

}  // namespace tactus::detail::gltf
