#pragma once

#include <filesystem>

// Formats that people have and Tactus does not read, such as FBX.
namespace tactus::detail {

/// For such a file, throws an InputError that says how to turn it into something that bakes.
void refuse_other_format(const std::filesystem::path& file);

}  // namespace tactus::detail
