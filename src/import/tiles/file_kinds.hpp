#pragma once

#include <filesystem>

namespace tactus::detail::tiles {

enum class FileKind : std::uint8_t { other, model, picture, description };

/// A file that is named like a description counts as one, however damaged it is.
FileKind kind_of_file(const std::filesystem::path& file);

/// As kind_of_file(), but for a file that nobody has named: TypeScript's end in .tsx too.
FileKind kind_of_file_in_folder(const std::filesystem::path& file);

}  // namespace tactus::detail::tiles
