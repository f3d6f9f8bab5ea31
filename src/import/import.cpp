#include "tactus/import/import.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "import/folder_files.hpp"
#include "import/gltf/gltf.hpp"
#include "import/merge.hpp"
#include "import/mods/assemble.hpp"
#include "import/mods/companions.hpp"
#include "import/mods/nearby_files.hpp"
#include "import/other_formats.hpp"
#include "import/unique_names.hpp"
#include "math/text.hpp"
#include "tactus/io/file.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;
using detail::has_gltf_extension;
using detail::bedrock::SourceFile;

struct ReadFile {
  fs::path path;
  Imported imported;
};

Imported read_model(const fs::path& file) {
  const std::vector<std::byte> bytes = or_refuse(read_file(file));
  Imported imported = within(path_text(file), [&] {
    Imported read = detail::gltf::read(bytes, file.parent_path());
    or_refuse(source::validate(read.model));
    return read;
  });
  for (std::vector<std::string>* list : {&imported.warnings, &imported.mesh_warnings}) {
    for (std::string& warning : *list) {
      warning.insert(0, path_text(file) + ": ");
    }
  }
  imported.files.push_back(file);
  return imported;
}

/// The inputs' files, by family.
struct Inputs {
  void add(const fs::path& input) {
    if (std::error_code ignored; fs::is_directory(input, ignored)) {
      add_folder(input);
      return;
    }
    detail::refuse_other_format(input);
    std::optional<SourceFile> part =
        has_gltf_extension(input) ? std::nullopt : detail::bedrock::scan_file(input);
    if (part && part->kind == SourceFile::Kind::broken) {
      refuse(part->fault);
    }
    if (part) {
      parts.push_back(std::move(*part));
      named.push_back(input);
    } else {
      others.push_back(input);
    }
  }

  void add_folder(const fs::path& folder) {
    const std::vector<fs::path> files = detail::files_under(folder);
    const std::size_t before = others.size() + parts.size();
    std::ranges::copy_if(files, std::back_inserter(others), has_gltf_extension);
    if (std::ranges::none_of(files, has_gltf_extension)) {
      detail::bedrock::scan_files(files, parts);
    }
    if (others.empty() &&
        find([](SourceFile::Kind kind) { return kind != SourceFile::Kind::picture; }) == nullptr) {
      std::ranges::for_each(files, detail::refuse_other_format);
    }
    if (others.size() + parts.size() == before) {
      refuse(path_text(folder), ": the folder has no glTF, Bedrock or Blockbench files");
    }
  }

  void add_files_near(const fs::path& file) {
    const fs::path folder = detail::bedrock::whole_path(file).parent_path();
    detail::bedrock::scan_new_files(detail::bedrock::files_near(folder), parts);
  }

  /// The first, or null.
  [[nodiscard]] const SourceFile* find(auto is_wanted) const {
    const auto found = std::ranges::find_if(parts, is_wanted, &SourceFile::kind);
    return found != parts.end() ? &*found : nullptr;
  }

  /// Of Bedrock and Blockbench models, and those of them that were not in a folder.
  std::deque<SourceFile> parts;
  std::vector<fs::path> named;

  /// glTF, and whatever else was named.
  std::vector<fs::path> others;
};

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
        imported.warnings.push_back(words(path_text(path), ": clip ", quote(clip.name),
                                          " is in several files, so this one is named ",
                                          quote(name)));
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
    for (const std::string& name : detail::meshes_missing_from(merged.model, file.imported.model)) {
      merged.mesh_warnings.push_back(words(path_text(file.path), ": mesh ", quote(name),
                                           " is left out, since the meshes come from ",
                                           path_text(files.front().path)));
    }
    within(path_text(file.path) + ": it does not fit " + path_text(files.front().path),
           [&] { detail::merge_clips(merged.model, std::move(file.imported.model)); });
    std::ranges::move(file.imported.warnings, std::back_inserter(merged.warnings));
    std::ranges::move(file.imported.files, std::back_inserter(merged.files));
  }
  // Files in different folders may share a name too.
  detail::make_names_unique(merged.model.clips, "clip");
  return merged;
}

Imported import_gltf(const Inputs& inputs) {
  std::vector<ReadFile> files;
  files.reserve(inputs.others.size());
  for (const fs::path& file : inputs.others) {
    files.push_back({file, read_model(file)});
  }
  if (files.empty()) {
    refuse(inputs.parts.empty()
               ? "there is no file to import"
               : inputs.parts.front().label() + ": this is a picture, and there is no model");
  }
  return merge(std::move(files));
}

Imported import_bedrock(Inputs inputs, const ImportOptions& options) {
  namespace bedrock = detail::bedrock;
  bedrock::scan_files(bedrock::files_named_by(options), inputs.parts);
  const bedrock::FileIndex index(std::move(inputs.parts));
  bedrock::Files named;
  for (const fs::path& file : inputs.named) {
    named.push_back(index.find_file(file));
  }
  detail::Warnings warnings;
  const bedrock::ModelChoice choice = choose_one_model(index, named, options.geometry, warnings);
  Imported imported = assemble(index, choice, options);
  for (const SourceFile* broken : index.of_kind(SourceFile::Kind::broken)) {
    warnings.add(broken->fault, "; it is left out");
  }
  for (const fs::path& other : inputs.others) {
    or_refuse(read_file(other));
    if (has_model_extension(other)) {
      bedrock::parse_file(other);
    }
    warnings.add(path_text(other), ": it is left out, since it is no part of a model");
  }
  const std::vector<std::string> first = warnings.take();
  imported.warnings.insert(imported.warnings.begin(), first.begin(), first.end());
  for (const std::vector<fs::path>* files : {&inputs.named, &inputs.others}) {
    std::ranges::copy_if(*files, std::back_inserter(imported.files), [&](const fs::path& file) {
      return std::ranges::count(imported.files, file) == 0;
    });
  }
  return imported;
}

Imported import_inputs(std::span<const fs::path> paths, const ImportOptions& options) {
  using Kind = SourceFile::Kind;
  Inputs inputs;
  std::ranges::for_each(paths, [&](const fs::path& path) { inputs.add(path); });
  const SourceFile* part = inputs.find([](Kind kind) { return kind != Kind::picture; });
  if (part == nullptr) {
    return import_gltf(inputs);
  }
  if (const auto gltf = std::ranges::find_if(inputs.others, has_gltf_extension);
      gltf != inputs.others.end()) {
    refuse(path_text(*gltf), ": glTF cannot be baked together with ", part->label());
  }
  if (inputs.named.size() == 1 && inputs.others.empty() && part->kind == Kind::entity) {
    if (paths.size() == 1) {
      return or_refuse(import_bedrock_model(part->path(), options));
    }
    // The folders have what its own pack lacks, such as the game's geometries.
    inputs.add_files_near(part->path());
  }
  if (inputs.find([](Kind kind) { return kind <= Kind::project; }) != nullptr) {
    return import_bedrock(std::move(inputs), options);
  }
  const SourceFile* broken = inputs.find([](Kind kind) { return kind == Kind::broken; });
  refuse(broken != nullptr
             ? broken->fault
             : part->label() + ": it has no bones of its own; add its .geo.json or .bbmodel file");
}

}  // namespace

bool has_model_extension(const fs::path& file) {
  const std::string extension = lower_case(utf8_of(file.extension()));
  return has_gltf_extension(file) || extension == ".bbmodel" || extension == ".json";
}

Result<Imported> import_model(const fs::path& file) {
  if (std::error_code ignored; fs::is_directory(file, ignored)) {
    return fail(read_file(file).error());
  }
  return import_models({&file, 1});
}

Result<Imported> import_models(std::span<const fs::path> inputs, const ImportOptions& options) {
  return catch_input_error([&] { return import_inputs(inputs, options); });
}

}  // namespace tactus
