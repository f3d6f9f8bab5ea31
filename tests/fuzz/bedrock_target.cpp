// Each part is a named file. They go into a scratch folder, and are imported either as that folder
// or as the first file with its companions.

#include <algorithm>

#include "fuzz/exercise.hpp"
#include "fuzz/input.hpp"
#include "fuzz/target.hpp"
#include "support/files.hpp"

namespace tactus::fuzz {
namespace {

bool is_plain_file_name(const std::string& name) {
  constexpr std::size_t longest = 64;
  return !name.empty() && name.size() <= longest && name.front() != '.' &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz._") == std::string::npos;
}

/// A glTF file could name any file on the disk as its buffer.
bool could_be_gltf(const NamedFile& file) {
  return file.name.ends_with(".gltf") || file.name.ends_with(".glb");
}

}  // namespace

bool run_bedrock(std::string_view input) {
  test::TemporaryFolder folder;
  std::vector<std::filesystem::path> files;
  for (const NamedFile& file : split_files(input)) {
    if (is_plain_file_name(file.name) && !could_be_gltf(file)) {
      files.push_back(folder.write(file.name, file.contents));
    }
  }
  const bool by_companions = !files.empty() && input.size() % 5 == 0;
  const Result<Imported> imported =
      by_companions ? import_bedrock_model(files.front()) : import_models({&folder.path(), 1});
  if (!is_accepted(imported)) {
    return false;
  }
  std::ranges::for_each(imported->warnings, check_message);
  return exercise_model(imported->model, input);
}

Inputs make_bedrock_seeds() {
  Parts parts;
  for (const std::string kind : {"geo", "animation", "animation_controllers", "entity"}) {
    const std::string name = "imp." + kind + ".json";
    parts.push_back(name + '\n' + test::read_text(TESTS_FOLDER "/bedrock/imp/" + name));
  }
  return {join_parts(parts)};
}

}  // namespace tactus::fuzz
