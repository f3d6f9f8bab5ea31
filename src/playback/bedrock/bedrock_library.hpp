#pragma once

#include <string>

#include "playback/library/library_data.hpp"

namespace tactus::detail {

/// Gives a library a Bedrock pack's variables and machines, once it has that pack's clips.
Result<void> add_bedrock(const BedrockData& bedrock, const std::string& prefix,
                         std::uint32_t first_clip, LibraryData& library);

/// As molang::Program::find(). A library with no Molang has no variables.
inline Result<std::optional<std::size_t>> find_variable(const LibraryData& library,
                                                        std::string_view name) {
  return library.bedrock != nullptr ? library.bedrock->program.find(name) : std::nullopt;
}

}  // namespace tactus::detail
