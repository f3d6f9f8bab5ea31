#include "import/tiles/picture_files.hpp"

#include <algorithm>
#include <map>

#include "import/bedrock/shelf.hpp"
#include "source/refusal.hpp"
#include "tactus/io/file.hpp"

namespace tactus::detail::tiles {
namespace {

namespace fs = std::filesystem;

Result<Picture> load_picture(const fs::path& file, std::vector<fs::path>& read) {
  read.push_back(file);
  return read_file(file).and_then([](const auto& bytes) { return decode_picture(bytes); });
}

/// A path that was written on Windows may have backslashes.
fs::path portable_path(std::string text) {
  std::ranges::replace(text, '\\', '/');
  return text;
}

std::vector<fs::path> game_folders(const fs::path& folder, const Json& game) {
  std::vector<fs::path> folders{folder};
  for (const char* key : {"mods", "mod_paths", "modpaths"}) {
    const Json& mods = game[key];
    for (const Json& mod : mods.type() == Json::Type::object ? mods.members() : mods.items()) {
      const Json& path = mod.type() == Json::Type::object ? mod["path"] : mod;
      if (path.type() == Json::Type::string && !path.text().empty()) {
        folders.push_back(folder / portable_path(path.text()));
      }
    }
  }
  return folders;
}

}  // namespace

FindPicture pictures_in(std::vector<fs::path> folders, std::vector<fs::path>& read) {
  return [folders = std::move(folders), &read](const std::string& name) -> Result<Picture> {
    for (const fs::path& folder : folders) {
      for (const fs::path& file : {folder / name, folder / portable_path(name)}) {
        if (std::error_code ignored; fs::is_regular_file(file, ignored)) {
          return load_picture(file, read);
        }
      }
    }
    return Picture();
  };
}

FindPicture pictures_of_game(const fs::path& folder, const Json& game,
                             std::vector<fs::path>& read) {
  std::vector<fs::path> files;
  for (const fs::path& searched : game_folders(folder, game)) {
    // A mod that has gone shows as its missing images.
    if (const auto found = catch_refusal([&] { return bedrock::files_under(searched); })) {
      files.insert(files.end(), found->begin(), found->end());
    }
  }
  // A mod's screenshot.png must not win over a texture.
  std::stable_partition(files.begin(), files.end(), [](const fs::path& file) {
    return file.generic_string().find("/textures/") != std::string::npos;
  });
  std::map<std::string, fs::path> by_name;
  for (const fs::path& file : files) {
    by_name.try_emplace(file.filename().string(), file);
  }
  return [by_name = std::move(by_name), &read](const std::string& name) -> Result<Picture> {
    const auto found = by_name.find(name);
    return found == by_name.end() ? Picture() : load_picture(found->second, read);
  };
}

}  // namespace tactus::detail::tiles
