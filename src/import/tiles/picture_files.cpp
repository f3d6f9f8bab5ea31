#include "import/tiles/picture_files.hpp"

#include <algorithm>
#include <map>

#include "import/folder_files.hpp"
#include "import/tiles/luanti/texture_string.hpp"
#include "io/memory.hpp"
#include "io/portable_path.hpp"
#include "math/text.hpp"
#include "tactus/io/file.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::tiles {
namespace {

namespace fs = std::filesystem;

Result<Picture> load_picture(const fs::path& file, std::vector<fs::path>& read) {
  read.push_back(file);
  return read_file(file).and_then([](const auto& bytes) { return decode_picture(bytes); });
}

/// A game has its game.conf and its own textures beside the folder of its mods.
std::optional<fs::path> textures_of_game_with(const fs::path& mod) {
  fs::path above;
  for (const fs::path& part : mod.lexically_normal()) {
    if (std::error_code ignored; part == "mods" && fs::exists(above / "game.conf", ignored)) {
      return above / "textures";
    }
    above /= part;
  }
  return std::nullopt;
}

std::vector<fs::path> mod_folders(const fs::path& folder, const Json& game) {
  std::vector<fs::path> folders;
  for (const char* key : {"mods", "mod_paths", "modpaths"}) {
    const Json mods = game[key];
    for (const Json& mod : mods.type() == Json::Type::object ? mods.members() : mods.items()) {
      const Json path = mod.type() == Json::Type::object ? mod["path"] : mod;
      if (path.type() == Json::Type::string && !path.text().empty()) {
        folders.push_back(folder / portable_path(path.text()));
      }
    }
  }
  return folders;
}

/// In the order that they are searched. As in the engine, a game's textures win over its mods'.
std::vector<fs::path> game_folders(const fs::path& folder, const Json& game) {
  const std::vector<fs::path> mods = mod_folders(folder, game);
  std::vector<fs::path> folders{folder};
  for (const fs::path& mod : mods) {
    const std::optional<fs::path> textures = textures_of_game_with(mod);
    if (textures && std::ranges::find(folders, *textures) == folders.end()) {
      folders.push_back(*textures);
    }
  }
  folders.insert(folders.end(), mods.begin(), mods.end());
  return folders;
}

}  // namespace

const CaseInsensitiveFinder::ByLowerName& CaseInsensitiveFinder::names_in(const fs::path& folder) {
  const auto [listing, is_new] = folders_.try_emplace(folder);
  if (is_new) {
    std::error_code error;
    fs::directory_iterator entry(folder.empty() ? "." : folder, error);
    for (; !error && entry != fs::end(entry); entry.increment(error)) {
      // Of two that differ only in case, the choice must not depend on the order on disk.
      const fs::path name = entry->path().filename();
      fs::path& kept = listing->second[lower_case(utf8_of(name))];
      kept = std::max(kept, name);
    }
    check_memory(error);
  }
  return listing->second;
}

fs::path CaseInsensitiveFinder::on_disk(const fs::path& path) {
  std::error_code ignored;
  if (fs::exists(path, ignored)) {
    return path;
  }
  fs::path spelled = path.root_path();
  for (const fs::path& part : path.relative_path()) {
    if (fs::exists(spelled / part, ignored)) {
      spelled /= part;
      continue;
    }
    const ByLowerName& names = names_in(spelled);
    const auto found = names.find(lower_case(utf8_of(part)));
    if (found == names.end()) {
      return path;
    }
    spelled /= found->second;
  }
  return spelled;
}

Sources sources_in(const std::vector<fs::path>& folders, CaseInsensitiveFinder& finder,
                   std::vector<fs::path>& read) {
  const auto locate = [folders, &finder](const std::string& name) -> std::optional<fs::path> {
    for (const fs::path& folder : folders) {
      for (const fs::path& file :
           {folder / path_of(name), finder.on_disk(folder / portable_path(name))}) {
        if (std::error_code ignored; fs::is_regular_file(file, ignored)) {
          return file;
        }
      }
    }
    return std::nullopt;
  };
  const auto find_picture = [locate, &read](const std::string& name) -> Result<Picture> {
    const std::optional<fs::path> file = locate(name);
    return file ? load_picture(*file, read) : Picture();
  };
  const auto find_file = [locate, &read](const std::string& name) -> std::optional<FileBytes> {
    const std::optional<fs::path> file = locate(name);
    return file ? std::optional(or_refuse(read_file(read.emplace_back(*file)))) : std::nullopt;
  };
  return {find_picture, find_file, default_tile_decoders()};
}

FindPicture pictures_of_game(const fs::path& folder, const Json& game,
                             std::vector<fs::path>& read) {
  std::vector<fs::path> files;
  for (const fs::path& searched : game_folders(folder, game)) {
    // A mod that has gone shows as its missing images.
    if (const auto found = catch_input_error([&] { return files_under(searched); })) {
      files.insert(files.end(), found->begin(), found->end());
    }
  }
  std::map<std::string, fs::path> by_name;
  // A mod's screenshot.png must not win over a texture.
  for (const fs::path& file : files) {
    if (generic_utf8_of(file).find("/textures/") != std::string::npos) {
      by_name.try_emplace(utf8_of(file.filename()), file);
    }
  }
  for (const fs::path& file : files) {
    by_name.try_emplace(utf8_of(file.filename()), file);
  }
  return [by_name = std::move(by_name), &read](const std::string& name) -> Result<Picture> {
    if (name.starts_with(inline_png)) {
      return catch_input_error([&] { return or_refuse(decode_picture(inline_png_file(name))); });
    }
    const auto found = by_name.find(name);
    return found == by_name.end() ? Picture() : load_picture(found->second, read);
  };
}

}  // namespace tactus::detail::tiles
