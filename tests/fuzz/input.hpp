#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// An input may hold several parts: sections, packets, expressions or files. A marker divides them,
// since a length would go wrong with every byte that a mutation adds.
namespace tactus::fuzz {

using Parts = std::vector<std::string>;

inline constexpr std::string_view part_marker = "\n====\n";

/// There is always at least one.
Parts split_parts(std::string_view input);
std::string join_parts(const Parts& parts);

/// A part whose first line is a file's name.
struct NamedFile {
  std::string name;
  std::string contents;
};

std::vector<NamedFile> split_files(std::string_view input);

/// A copy of just that size, so that ASan sees a read past its end.
std::vector<std::byte> bytes_of(std::string_view text);
std::string text_of(std::span<const std::byte> bytes);

}  // namespace tactus::fuzz
