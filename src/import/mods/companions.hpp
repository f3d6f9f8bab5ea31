#pragma once

#include "tactus/import/import.hpp"

namespace tactus::detail::bedrock {

/// The files that the options name by their paths, which may lie anywhere.
std::vector<std::filesystem::path> files_named_by(const ImportOptions& options);

}  // namespace tactus::detail::bedrock
