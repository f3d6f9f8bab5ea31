#include "import/folder_files.hpp"

#include <algorithm>

#include "io/memory.hpp"
#include "math/text.hpp"
#include "tactus/io/file.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail {

namespace fs = std::filesystem;

std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, error);
  for (; !error && entry != fs::end(entry); entry.increment(error)) {
    // macOS leaves "._Knight.glb" beside "Knight.glb" on other systems' disks.
    if (std::error_code ignored; utf8_of(entry->path().filename()).starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory(ignored)) {
      files.push_back(entry->path());
    }
  }
  if (error) {
    check_memory(error);
    refuse(path_text(folder), ": cannot read: ", error.message());
  }
  std::ranges::sort(files);
  return files;
}

bool has_gltf_extension(const fs::path& file) {
  const std::string extension = lower_case(utf8_of(file.extension()));
  return extension == ".gltf" || extension == ".glb";
}

}  // namespace tactus::detail
