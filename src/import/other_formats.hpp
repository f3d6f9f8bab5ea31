#pragma once

#include <filesystem>
#include <optional>
#include <string>

// Formats that people have and Tactus does not read, such as FBX.
namespace tactus::detail {

/// What the file is, and how to turn it into something that bakes. Nothing for any other file.
std::optional<std::string> advice_for_other_format(const std::filesystem::path& file);

/// Throws an InputError with that advice, if there is any.
void refuse_other_format(const std::filesystem::path& file);

}  // namespace tactus::detail
