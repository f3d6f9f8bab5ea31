#pragma once

#include <filesystem>
#include <set>

namespace tactus::detail::bedrock {

/// The files that might go with a geometry: those beside it and, in a resource pack or a mod's
/// assets, those in the usual folders. The path must be absolute.
std::set<std::filesystem::path> files_near(const std::filesystem::path& file);

}  // namespace tactus::detail::bedrock
