#include "tactus/import/import.hpp"

#include <algorithm>
#include <map>

#include "import/gltf/gltf.hpp"
#include "import/merge.hpp"
#include "import/unique_names.hpp"
#include "io/path_text.hpp"
#include "source/refusal.hpp"
#include "tactus/io/file.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;
using detail::or_refuse;
using detail::path_text;
using detail::refuse;

struct ReadFile {
  fs::path path;
  Imported imported;
};

Imported read_model(const fs::path& file) {
  const std::vector<std::byte> bytes = or_refuse(read_file(file));
  Imported imported = detail::within(path_text(file), [&] {
    Imported read = detail::gltf::read(bytes, file.parent_path());
    or_refuse(source::validate(read.model));
    return read;
  });
  for (std::string& warning : imported.warnings) {
    warning.insert(0, path_text(file) + ": ");
  }
  imported.files.push_back(file);
  return imported;
}

bool is_model(const fs::path& file) {
  // macOS leaves "._Knight.glb" beside "Knight.glb" on other systems' disks.
  const bool hidden = file.filename().string().starts_with('.');
  return !hidden && has_model_extension(file);
}

std::vector<fs::path> files_of(const fs::path& input) {
  std::error_code error;
  if (!fs::is_directory(input, error)) {
    return {input};
  }
  std::vector<fs::path> files;
  fs::recursive_directory_iterator entry(input, error);
  for (; !error && entry != fs::end(entry); entry.increment(error)) {
    if (std::error_code ignored; is_model(entry->path()) && !entry->is_directory(ignored)) {
      files.push_back(entry->path());
    }
  }
  if (error) {
    refuse(path_text(input), ": cannot read: ", error.message());
  }
  if (files.empty()) {
    refuse(path_text(input), ": the folder has no .gltf or .glb files");
  }
  std::ranges::sort(files);
  return files;
}

/// Exporters often give every file's clip the same name, so such clips take their file's name.
void rename_shared_clips(std::vector<ReadFile>& files) {
  std::map<std::string, int> uses;
  for (const ReadFile& file : files) {
    for (const source::Clip& clip : file.imported.model.clips) {
      ++uses[clip.name];
    }
  }
  for (auto& [path, imported] : files) {
    const std::string stem = path_text(path.stem());
    for (source::Clip& clip : imported.model.clips) {
      if (uses[clip.name] > 1) {
        const std::string name = imported.model.clips.size() == 1 ? stem : stem + '/' + clip.name;
        imported.warnings.push_back(
            detail::words(path_text(path), ": clip ", detail::quote(clip.name),
                          " is in several files, so this one is named ", detail::quote(name)));
        clip.name = name;
      }
    }
  }
}

Imported merge(std::vector<ReadFile> files) {
  rename_shared_clips(files);
  const auto has_mesh = [](const ReadFile& file) { return !file.imported.model.meshes.empty(); };
  if (const auto base = std::ranges::find_if(files, has_mesh); base != files.end()) {
    std::rotate(files.begin(), base, base + 1);
  }
  Imported merged = std::move(files.front().imported);
  for (ReadFile& file : std::span(files).subspan(1)) {
    detail::within(path_text(file.path) + ": it does not fit " + path_text(files.front().path),
                   [&] { detail::merge_clips(merged.model, std::move(file.imported.model)); });
    std::ranges::move(file.imported.warnings, std::back_inserter(merged.warnings));
    std::ranges::move(file.imported.files, std::back_inserter(merged.files));
  }
  // Files in different folders may share a name too.
  const std::vector<std::string> names = detail::unique_names_of(merged.model.clips, "clip");
  for (std::size_t clip = 0; clip < names.size(); ++clip) {
    merged.model.clips[clip].name = names[clip];
  }
  return merged;
}

}  // namespace

bool has_model_extension(const fs::path& file) {
  const std::string extension = detail::lower_case(file.extension().string());
  return extension == ".gltf" || extension == ".glb";
}

Result<Imported> import_model(const fs::path& file) {
  return detail::catch_refusal([&] { return read_model(file); });
}

Result<Imported> import_models(std::span<const fs::path> inputs) {
  return detail::catch_refusal([&] {
    std::vector<ReadFile> files;
    for (const fs::path& input : inputs) {
      for (const fs::path& file : files_of(input)) {
        files.push_back({file, read_model(file)});
      }
    }
    if (files.empty()) {
      refuse("there is no file to import");
    }
    return merge(std::move(files));
  });
}

}  // namespace tactus
