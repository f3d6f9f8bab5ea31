#include "import/tiles/file_names.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "io/portable_path.hpp"
#include "math/text.hpp"
#include "tactus/io/file.hpp"

namespace tactus::detail::tiles {

std::string file_name_in(std::string_view path) {
  return std::string(path.substr(path.find_last_of("/\\") + 1));
}

std::string folder_of(std::string_view path) {
  return std::string(path.substr(0, path.find_last_of("/\\") + 1));
}

std::string path_from(std::string_view folder, std::string_view name) {
  const std::filesystem::path path = portable_path(folder) / portable_path(name);
  return generic_utf8_of(path.lexically_normal());
}

std::string stem_of(std::string_view path) {
  const std::string name = file_name_in(path);
  return name.substr(0, name.rfind('.'));
}

std::string with_suffix(const std::string& name, std::string_view suffix) {
  const std::size_t dot = name.find_last_of("./\\");
  const bool has_extension = dot != std::string::npos && name[dot] == '.';
  return std::string(name).insert(has_extension ? dot : name.size(), suffix);
}

bool has_picture_extension(std::string_view path) {
  constexpr std::array extensions{".png", ".jpg", ".jpeg", ".tga", ".bmp"};
  const std::string lower = lower_case(path);
  return std::ranges::any_of(extensions, [&](const char* end) { return lower.ends_with(end); });
}

std::string folded_path(std::string_view path) {
  return lower_case(path_from("", path));
}

bool is_companion(std::string_view path, const std::set<std::string>& folded_paths) {
  constexpr std::string_view mcmeta = ".mcmeta";
  std::string picture = folded_path(path);
  if (picture.ends_with(mcmeta)) {
    picture.resize(picture.size() - mcmeta.size());
  }
  const std::string stem = stem_of(picture);
  if (!has_picture_extension(picture) || !(stem.ends_with("_n") || stem.ends_with("_s"))) {
    return false;
  }
  picture.erase(picture.rfind('.') - 2, 2);
  return folded_paths.contains(picture) || folded_paths.contains(picture + std::string(mcmeta));
}

}  // namespace tactus::detail::tiles
