#include "fuzz/input.hpp"

#include <algorithm>

namespace tactus::fuzz {

Parts split_parts(std::string_view input) {
  Parts parts;
  while (true) {
    const std::size_t end = input.find(part_marker);
    parts.emplace_back(input.substr(0, end));
    if (end == std::string_view::npos) {
      return parts;
    }
    input.remove_prefix(end + part_marker.size());
  }
}

std::string join_parts(const Parts& parts) {
  std::string input;
  for (const std::string& part : parts) {
    input += &part == parts.data() ? "" : part_marker;
    input += part;
  }
  return input;
}

std::vector<NamedFile> split_files(std::string_view input) {
  std::vector<NamedFile> files;
  for (const std::string& part : split_parts(input)) {
    const std::size_t end = std::min(part.find('\n'), part.size());
    files.push_back({part.substr(0, end), part.substr(std::min(end + 1, part.size()))});
  }
  return files;
}

std::vector<std::byte> bytes_of(std::string_view text) {
  const auto* first = reinterpret_cast<const std::byte*>(text.data());
  return {first, first + text.size()};
}

std::string text_of(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace tactus::fuzz
