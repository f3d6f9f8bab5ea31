#include "tactus/import/model_folder.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "import/folder_files.hpp"
#include "import/mods/assemble.hpp"
#include "import/mods/nearby_files.hpp"
#include "import/other_formats.hpp"
#include "io/portable_path.hpp"
#include "math/text.hpp"
#include "tactus/io/file.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;
namespace bedrock = detail::bedrock;
using bedrock::SourceFile;

/// A geometry's name comes from inside a file, and must stay one harmless file name.
std::string safe_file_name(const std::string& name) {
  constexpr std::size_t longest = 120;
  std::string safe = printable(name.substr(0, longest));
  const auto is_reserved = [](char letter) {
    return std::string_view("/\\:*?\"<>|").find(letter) != std::string_view::npos;
  };
  std::ranges::replace_if(safe, is_reserved, '_');
  return safe.empty() || safe.front() == '.' ? '_' + safe : safe;
}

ModelFolder::Model describe(const bedrock::ModelChoice& choice) {
  const SourceFile& file = choice.main_file();
  const bool shares_file = choice.file != nullptr && file.defines.size() > 1;
  const std::string& geometry = choice.geometry;
  return {safe_file_name(shares_file ? geometry.substr(geometry.find('.') + 1) : file.title),
          file.path()};
}

/// The folder of the model's pack, or else its own.
std::string home_of(const fs::path& file) {
  const std::string folder = bedrock::location_of(file.parent_path() / "." / "");
  return std::string(bedrock::pack_folder(folder).value_or(folder));
}

/// Namesakes from different packs go into folders, as far down as they differ.
void separate_packs(std::span<ModelFolder::Model* const> namesakes) {
  std::string shared = home_of(namesakes.front()->file);
  for (const ModelFolder::Model* model : namesakes) {
    while (!home_of(model->file).starts_with(shared)) {
      shared.resize(bedrock::folder_above(shared).size());
    }
  }
  for (ModelFolder::Model* model : namesakes) {
    model->name.insert(0, detail::generic_utf8_of(
                              path_of(home_of(model->file).substr(shared.size())).relative_path()));
  }
}

/// Names that differ only in case are the same on Windows and macOS.
void make_names_distinct(std::vector<ModelFolder::Model>& models) {
  std::map<std::string, std::vector<ModelFolder::Model*>> by_name;
  for (ModelFolder::Model& model : models) {
    by_name[lower_case(model.name)].push_back(&model);
  }
  for (const auto& entry : by_name) {
    separate_packs(entry.second);
  }
  std::set<std::string> taken;
  std::vector<ModelFolder::Model*> repeats;
  for (ModelFolder::Model& model : models) {
    if (!taken.insert(lower_case(model.name)).second) {
      repeats.push_back(&model);
    }
  }
  for (ModelFolder::Model* model : repeats) {
    // The kind of file tells most apart: "pig.geo" beside the entity "pig".
    const fs::path name = model->file.filename();
    const fs::path kind = name.extension() == ".json" ? name.stem().extension() : name.extension();
    const std::string stem =
        model->name + (model->name.ends_with(utf8_of(kind)) ? "" : utf8_of(kind));
    model->name = stem;
    for (int number = 2; !taken.insert(lower_case(model->name)).second; ++number) {
      model->name = words(stem, '_', number);
    }
  }
}

/// An FBX file counts unless it has been exported, so that the error can say how to do that.
bool is_whole_model(const fs::path& file) {
  const auto has_export = [&](const char* extension) {
    std::error_code ignored;
    return fs::exists(fs::path(file).replace_extension(extension), ignored);
  };
  const bool is_fbx = lower_case(utf8_of(file.extension())) == ".fbx";
  return detail::has_gltf_extension(file) ||
         (is_fbx && !has_export(".glb") && !has_export(".gltf"));
}

/// An input such as a mod's "geo" folder has its clips and textures outside it.
void add_rest_of_packs(std::span<const fs::path> inputs, std::deque<SourceFile>& parts) {
  std::set<fs::path> folders;
  for (const fs::path& input : inputs) {
    std::error_code ignored;
    const fs::path whole = bedrock::whole_path(input);
    const fs::path folder =
        fs::is_directory(input, ignored) ? whole / "" : whole.parent_path() / "";
    if (folder != whole / "" || bedrock::pack_folder(detail::generic_utf8_of(folder))) {
      folders.insert(folder);
    }
  }
  std::set<fs::path> near;
  for (const fs::path& folder : folders) {
    near.merge(bedrock::files_near(folder));
  }
  const std::size_t input_count = parts.size();
  bedrock::scan_new_files(std::move(near), parts);
  for (std::size_t index = input_count; index < parts.size(); ++index) {
    parts[index].is_input = false;
  }
}

std::vector<fs::path> files_in(std::span<const fs::path> inputs) {
  std::vector<fs::path> files;
  for (const fs::path& input : inputs) {
    if (std::error_code ignored; fs::is_regular_file(input, ignored)) {
      files.push_back(input);
    } else {
      std::ranges::move(detail::files_under(input), std::back_inserter(files));
    }
  }
  return files;
}

}  // namespace

struct ModelFolder::Data {
  explicit Data(std::deque<SourceFile> parts) : index(std::move(parts)) {}

  bedrock::FileIndex index;

  /// For the first of the models. The others are each one file.
  std::vector<bedrock::ModelChoice> choices;
  std::vector<Model> models;
};

Result<ModelFolder> ModelFolder::open(std::span<const fs::path> inputs,
                                      const Progress& on_progress) {
  return catch_input_error([&] {
    std::deque<SourceFile> parts;
    std::vector<Model> whole_models;
    std::size_t done = 0;
    for (const std::vector<fs::path> files = files_in(inputs); const fs::path& file : files) {
      if (on_progress) {
        on_progress(done++, files.size());
      }
      if (is_whole_model(file)) {
        whole_models.push_back({safe_file_name(utf8_of(file.stem())), file});
      } else {
        bedrock::scan_files({&file, 1}, parts);
      }
    }
    add_rest_of_packs(inputs, parts);
    const auto data = std::make_shared<Data>(std::move(parts));
    data->choices = bedrock::list_models(data->index);
    std::ranges::transform(data->choices, std::back_inserter(data->models), describe);
    std::ranges::move(whole_models, std::back_inserter(data->models));
    make_names_distinct(data->models);

    ModelFolder folder;
    folder.data_ = data;
    if (const std::vector<std::string> faults = folder.warnings(); data->models.empty()) {
      std::ranges::for_each(inputs, detail::refuse_other_format);
      refuse(!faults.empty()  ? faults.front()
             : inputs.empty() ? "there is no file to import"
                              : path_text(inputs.front()) +
                                    ": there is no glTF, Bedrock or Blockbench model in it");
    }
    return folder;
  });
}

std::span<const ModelFolder::Model> ModelFolder::models() const {
  return data_->models;
}

Result<Imported> ModelFolder::import(std::size_t model) const {
  if (model >= data_->models.size()) {
    return fail(words("there is no model ", model));
  }
  if (model >= data_->choices.size()) {
    return import_model(data_->models[model].file);
  }
  return catch_input_error([&] { return assemble(data_->index, data_->choices[model], {}); });
}

std::vector<std::string> ModelFolder::warnings() const {
  std::vector<std::string> faults;
  for (const SourceFile* file : data_->index.of_kind(SourceFile::Kind::broken)) {
    if (file->is_input) {
      faults.push_back(file->fault);
    }
  }
  return faults;
}

std::vector<fs::path> ModelFolder::animation_files() const {
  std::vector<fs::path> paths;
  for (const SourceFile& file : data_->index.files()) {
    if (file.is_input &&
        (file.kind == SourceFile::Kind::animations || file.kind == SourceFile::Kind::controllers)) {
      paths.push_back(file.path());
    }
  }
  return paths;
}

}  // namespace tactus
