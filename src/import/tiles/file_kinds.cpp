#include "import/tiles/file_kinds.hpp"

#include <algorithm>

#include "import/folder_files.hpp"
#include "import/tiles/formats.hpp"
#include "tactus/io/file.hpp"

namespace tactus::detail::tiles {
namespace {

namespace fs = std::filesystem;

bool ends_with_any(std::string_view name, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings, [&](std::string_view end) { return name.ends_with(end); });
}

std::string lower_name(const fs::path& file) {
  return lower_case(utf8_of(file.filename()));
}

/// Empty if it cannot be read.
std::string text_of(const fs::path& file) {
  return read_file(file).and_then(decode_text).value_or("");
}

FileKind kind_of_json(const fs::path& file) {
  const std::string name = lower_name(file);
  const std::string text = text_of(file);
  const Result<Json> json = catch_input_error([&] { return Json::parse(text); });
  if (json && format_of(name, *json) != Format::none) {
    return FileKind::description;
  }
  if (json && ((*json)["minecraft:geometry"] || (*json)["asset"])) {
    return FileKind::model;
  }
  const bool is_meant = name == "nodes.json" || name == "flipbook_textures.json" ||
                        (!json && (ends_with_any(name, {".mcmeta", ".tsj"}) ||
                                   text.find("\"sourceSize\"") != std::string::npos));
  return is_meant ? FileKind::description : FileKind::other;
}

FileKind kind_of_folder(const fs::path& folder) {
  const std::vector<fs::path> files =
      catch_input_error([&] { return files_under(folder); }).value_or(std::vector<fs::path>());
  if (std::ranges::any_of(files,
                          [](const fs::path& file) { return lower_name(file) == "nodes.json"; })) {
    return FileKind::description;
  }
  FileKind found = FileKind::other;
  for (const fs::path& file : files) {
    const FileKind kind = kind_of_file_in_folder(file);
    if (kind == FileKind::model) {
      return kind;
    }
    found = kind == FileKind::description ? kind : found;
  }
  return found;
}

}  // namespace

FileKind kind_of_file(const fs::path& file) {
  const std::string name = lower_name(file);
  if (ends_with_any(name, {".gltf", ".glb", ".bbmodel", ".geo.json"})) {
    return FileKind::model;
  }
  if (has_picture_extension(name)) {
    return FileKind::picture;
  }
  if (ends_with_any(name, {".tsx", ".tmx", ".tmj"})) {
    return FileKind::description;
  }
  if (name.ends_with(".xml")) {
    return text_of(file).find("<tileset") != std::string::npos ? FileKind::description
                                                               : FileKind::other;
  }
  return ends_with_any(name, {".json", ".mcmeta", ".tsj"}) ? kind_of_json(file) : FileKind::other;
}

FileKind kind_of_file_in_folder(const fs::path& file) {
  const bool is_code =
      lower_name(file).ends_with(".tsx") && !starts_like_xml(read_file(file).value_or(FileBytes()));
  return is_code ? FileKind::other : kind_of_file(file);
}

}  // namespace tactus::detail::tiles

bool tactus::are_tile_inputs(std::span<const std::filesystem::path> inputs) {
  using namespace detail::tiles;
  bool has_only_pictures = true;
  for (const std::filesystem::path& input : inputs) {
    std::error_code ignored;
    const FileKind kind =
        is_directory(input, ignored) ? kind_of_folder(input) : kind_of_file(input);
    if (kind == FileKind::description || lower_name(input).ends_with(".mcmeta")) {
      return true;
    }
    has_only_pictures = has_only_pictures && kind == FileKind::picture;
  }
  return has_only_pictures;
}
