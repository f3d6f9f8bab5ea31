#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include "import/gltf/container.hpp"
#include "import/gltf/screen.hpp"

namespace tactus::detail::gltf {

using Buffer = std::vector<std::byte>;

/// Each buffer has exactly its declared length. Only local, relative files are opened.
std::vector<Buffer> load_buffers(const std::vector<BufferSource>& sources,
                                 const Container& container, const std::filesystem::path& folder);

}  // namespace tactus::detail::gltf
