#include "import/mods/nearby_files.hpp"

#include <algorithm>
#include <iterator>

#include "import/folder_files.hpp"
#include "import/mods/names.hpp"
#include "io/memory.hpp"
#include "math/text.hpp"
#include "tactus/io/file.hpp"

namespace tactus::detail::bedrock {
namespace {

namespace fs = std::filesystem;

bool holds_model_parts(const fs::path& folder) {
  constexpr auto usual = std::to_array<std::string_view>(
      {"animation", "animation_controllers", "animations", "attachables", "entity", "geckolib",
       "geo", "materials", "models", "render_controllers", "texture", "textures"});
  return std::ranges::count(usual, lower_case(utf8_of(folder.filename()))) != 0;
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != fs::end(entry);
       entry.increment(error)) {
    if (!utf8_of(entry->path().filename()).starts_with('.')) {
      entries.push_back(entry->path());
    }
  }
  check_memory(error);
  return entries;
}

}  // namespace

std::optional<std::string_view> pack_folder(std::string_view folder) {
  // Further up, a folder of such a name is the user's own.
  constexpr int deepest = 5;
  std::optional<std::string_view> found;
  for (int depth = 0; depth < deepest && !folder.empty(); ++depth) {
    const std::string name = last_name_of(folder);
    folder = folder_above(folder);
    if (name == "models" || name == "geo") {
      // GeckoLib 5 keeps its models one folder further in than its textures.
      return last_name_of(folder) == "geckolib" ? folder_above(folder) : folder;
    }
    if (!found && (name == "entity" || name == "attachables")) {
      found = folder;
    }
  }
  return found;
}

std::set<fs::path> files_near(const fs::path& folder) {
  const std::string own = location_of(folder / "");
  std::set<fs::path> near;
  const std::set<std::string_view> roots{own, folder_above(own), pack_folder(own).value_or(own)};
  for (const std::string_view root : roots) {
    for (const fs::path& entry : entries_of(path_of(root))) {
      std::error_code ignored;
      const bool is_folder = fs::is_directory(entry, ignored);
      if (is_folder && holds_model_parts(entry)) {
        std::ranges::copy(files_under(entry), std::inserter(near, near.end()));
      } else if (!is_folder && root == own) {
        near.insert(entry);
      }
    }
  }
  return near;
}

std::string_view NearbyFiles::scope() const {
  return pack_folder(model_.folder()).value_or(folder_above(model_.folder()));
}

bool NearbyFiles::is_another_models(const SourceFile& file) const {
  for (std::string_view folder = file.folder(); !model_.folder().starts_with(folder);
       folder = folder_above(folder)) {
    if (!index_.find(SourceFile::Kind::geometry, FileIndex::Topic::folder, folder).empty()) {
      return true;
    }
  }
  return false;
}

Files NearbyFiles::find(SourceFile::Kind kind, FileIndex::Topic topic, std::string_view key,
                        std::size_t most) const {
  for (const std::string_view folder : {scope(), model_.folder()}) {
    if (const auto all = index_.find(kind, topic, key, folder); all.size() <= most) {
      Files found(all.begin(), all.end());
      std::erase_if(found, [&](const SourceFile* file) { return is_another_models(*file); });
      return found;
    }
  }
  return {};
}

Files NearbyFiles::find_similar(SourceFile::Kind kind) const {
  Files found;
  for (const std::string& fragment : name_fragments(model_.title)) {
    add_files(found, find(kind, FileIndex::Topic::fragment, fragment));
  }
  std::erase_if(found,
                [&](const SourceFile* file) { return similarity(model_.title, file->title) == 0; });
  return found;
}

Files NearbyFiles::find_beside(SourceFile::Kind kind) const {
  const auto in_folder = [&](SourceFile::Kind wanted) {
    return index_.find(wanted, FileIndex::Topic::folder, model_.folder());
  };
  const auto found = in_folder(kind);
  return in_folder(SourceFile::Kind::geometry).size() == 1 ? Files(found.begin(), found.end())
                                                           : Files();
}

bool NearbyFiles::has_other_model(std::string_view title) const {
  const auto found =
      index_.find(SourceFile::Kind::geometry, FileIndex::Topic::name, name_key(title), scope());
  return std::ranges::any_of(found, [&](const SourceFile* file) { return file != &model_; });
}

Files NearbyFiles::closest_of(Files files) const {
  const auto closeness = [&](const SourceFile* file) {
    return std::pair(file->location.starts_with(model_.folder()),
                     last_name_of(file->folder()) == last_name_of(model_.folder()));
  };
  if (!files.empty()) {
    const auto best = closeness(std::ranges::max(files, {}, closeness));
    std::erase_if(files, [&](const SourceFile* file) { return closeness(file) != best; });
  }
  return files;
}

void add_files(Files& files, std::span<const SourceFile* const> more) {
  for (const SourceFile* file : more) {
    if (std::ranges::find(files, file) == files.end()) {
      files.push_back(file);
    }
  }
}

std::string list_files(const Files& files) {
  const auto is_shared = [&](std::string_view ending) {
    return std::ranges::count_if(
               files, [&](const SourceFile* file) { return file->location.ends_with(ending); }) > 1;
  };
  std::vector<std::string> names(files.size());
  for (std::size_t index = 0; index < std::min(files.size(), most_listed_names); ++index) {
    const std::string& location = files[index]->location;
    std::string_view omitted = folder_above(files[index]->folder());
    while (!omitted.empty() && is_shared(location.substr(omitted.size() - 1))) {
      omitted = folder_above(omitted);
    }
    names[index] = location.substr(omitted.size());
  }
  return list_names(names);
}

}  // namespace tactus::detail::bedrock
