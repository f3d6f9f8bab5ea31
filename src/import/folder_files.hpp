#pragma once

#include <filesystem>
#include <vector>

namespace tactus::detail {

/// In order, from all its subfolders too. Hidden files are left out. It throws an InputError.
std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder);

bool has_gltf_extension(const std::filesystem::path& file);

}  // namespace tactus::detail
