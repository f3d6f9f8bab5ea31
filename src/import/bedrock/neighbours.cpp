#include "import/bedrock/neighbours.hpp"

#include <algorithm>

#include "import/bedrock/shelf.hpp"
#include "io/memory.hpp"

namespace tactus::detail::bedrock {

namespace fs = std::filesystem;

std::set<fs::path> files_near(const fs::path& file) {
  std::set<fs::path> near;
  std::error_code error;
  for (fs::directory_iterator entry(file.parent_path(), error); entry != fs::end(entry);
       entry.increment(error)) {
    if (!entry->path().filename().string().starts_with('.')) {
      near.insert(entry->path());
    }
  }
  check_memory(error);
  fs::path folder = file.parent_path();
  while (folder.has_relative_path() && folder.filename() != "models" &&
         folder.filename() != "geo") {
    folder = folder.parent_path();
  }
  // GeckoLib 5 keeps its models one folder further in than its textures.
  const char* textures = folder.parent_path().filename() == "geckolib" ? "../textures" : "textures";
  for (const char* name : {"animations", "animation_controllers", "attachables", "entity", "geo",
                           "models", textures}) {
    const fs::path usual = (folder.parent_path() / name).lexically_normal();
    if (folder.has_relative_path() && fs::is_directory(usual, error)) {
      std::ranges::copy(files_under(usual), std::inserter(near, near.end()));
    }
  }
  near.erase(file);
  return near;
}

}  // namespace tactus::detail::bedrock
