#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tactus/math/result.hpp"
#include "tactus/pack/pack.hpp"

// The runtime does no I/O, so that a game can use its own. These are for tools and simple programs.
// Errors name the file.
namespace tactus {

/// From UTF-8, which a path would misread on Windows.
std::filesystem::path path_of(std::string_view text);

/// To UTF-8. With MSVC, path::string() gives the system's code page, or throws.
std::string utf8_of(const std::filesystem::path& path);

/// A path as messages show it.
std::string path_text(const std::filesystem::path& path);

/// A text file's contents as UTF-8, without any byte-order mark. UTF-16 needs one.
Result<std::string> decode_text(std::span<const std::byte> file);

/// Refuses anything but a regular file of at most limits::file_bytes.
Result<std::vector<std::byte>> read_file(const std::filesystem::path& file);

/// Atomic: after a failure or a crash, the file is either as it was or complete.
Result<void> write_file(const std::filesystem::path& file, std::span<const std::byte> bytes);

Result<Pack> load_pack(const std::filesystem::path& file);

/// Atomic, like write_file.
Result<void> save_pack(const std::filesystem::path& file, const Pack& pack);

}  // namespace tactus
