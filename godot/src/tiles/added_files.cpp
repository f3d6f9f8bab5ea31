#include "tiles/added_files.hpp"

#include <algorithm>
#include <array>

#include "errors.hpp"
#include "import/tiles/file_names.hpp"
#include "import/tiles/luanti/texture_string.hpp"
#include "tiles/images.hpp"
#include "tiles/xml.hpp"

namespace tactus::godot {
namespace {

bool is_tile_description(const std::string& name) {
  constexpr std::array extensions{".json", ".mcmeta", ".tmj", ".tmx", ".tsj", ".tsx", ".xml"};
  const std::string lower = detail::lower_case(name);
  return !lower.ends_with(".texture_set.json") &&
         std::ranges::any_of(extensions, [&](const char* end) { return lower.ends_with(end); });
}

}  // namespace

void AddedFiles::add_file(const std::string& name, const gd::PackedByteArray& bytes) {
  const gd::PackedByteArray copy(bytes.items());
  add(name, copy);
  if (is_tile_description(name)) {
    descriptions_[name] = copy;
  }
}

void AddedFiles::add_image(const std::string& name, const gd::Image& image) {
  add(name, image);
}

void AddedFiles::add(const std::string& name, const gd::Variant& contents) {
  by_path_[detail::tiles::path_from("", name)] = contents;
  by_lower_name_[detail::lower_case(detail::tiles::file_name_in(name))] = contents;
}

std::map<std::string, gd::PackedByteArray> AddedFiles::descriptions() const {
  std::set<std::string> paths;
  for (const auto& entry : descriptions_) {
    paths.insert(detail::tiles::folded_path(entry.first));
  }
  std::map<std::string, gd::PackedByteArray> own = descriptions_;
  std::erase_if(own,
                [&](const auto& entry) { return detail::tiles::is_companion(entry.first, paths); });
  return own;
}

const gd::Variant* AddedFiles::find(const std::string& folder, const std::string& name) const {
  // Bedrock's paths start a folder above its description.
  for (const std::string& start : {folder, folder + "..", std::string()}) {
    if (const auto found = by_path_.find(detail::tiles::path_from(start, name));
        found != by_path_.end()) {
      return &found->second;
    }
  }
  const auto found = by_lower_name_.find(detail::lower_case(detail::tiles::file_name_in(name)));
  return found != by_lower_name_.end() ? &found->second : nullptr;
}

Picture AddedFiles::picture(const std::string& folder, const std::string& name) const {
  if (name.starts_with(detail::tiles::inline_png)) {
    return decode_with_engine(gd::PackedByteArray(detail::tiles::inline_png_file(name)));
  }
  const gd::Variant* found = find(folder, name);
  if (found == nullptr) {
    return {};
  }
  return found->is<gd::PackedByteArray>() ? decode_with_engine(found->as<gd::PackedByteArray>())
                                          : picture_of(found->as<gd::Image>());
}

detail::tiles::Sources AddedFiles::sources_for(const std::string& description) const {
  using detail::tiles::FileBytes;
  const std::string folder = detail::tiles::folder_of(description);
  const auto find_picture = [this, folder](const std::string& name) {
    return detail::catch_input_error([&] { return picture(folder, name); });
  };
  const auto find_file = [this, folder](const std::string& name) -> std::optional<FileBytes> {
    const gd::Variant* found = find(folder, name);
    if (found == nullptr || !found->is<gd::PackedByteArray>()) {
      return std::nullopt;
    }
    const auto bytes = found->as<gd::PackedByteArray>();
    return FileBytes(bytes.items().begin(), bytes.items().end());
  };
  const auto decode = [](std::span<const std::byte> file) {
    return decode_with_engine(gd::PackedByteArray(file));
  };
  return {find_picture, find_file, decode, parse_xml_with_engine};
}

}  // namespace tactus::godot
