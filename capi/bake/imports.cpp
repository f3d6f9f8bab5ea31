#include "bake/handles.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/import/model_folder.hpp"

using namespace tactus;
using namespace tactus::capi;

struct tactus_model_folder {
  ModelFolder folder;
  std::vector<std::string> files;
  std::vector<std::string> warnings;
};

namespace {

tactus_model handle_for(Imported imported) {
  std::vector<std::string> files = texts_of(imported.files);
  return {std::move(imported), std::move(files)};
}

tactus_model import_paths(std::span<const std::filesystem::path> paths,
                          const tactus_import_options& given) {
  const ImportOptions options{.geometry = std::string(text_or_empty(given.geometry)),
                              .texture = std::string(text_or_empty(given.texture)),
                              .animations = require_texts(given.animations, given.animation_count,
                                                          "the list of animations")};
  const bool is_character = std::ranges::any_of(paths, has_character_suffix);
  if ((is_character || given.finds_companions != 0) && paths.size() != 1) {
    throw Failure{TACTUS_REFUSED, is_character ? "a character file must be the only input"
                                               : "finding companions takes one file"};
  }
  if (!is_character) {
    return handle_for(take(given.finds_companions != 0
                               ? import_bedrock_model(paths.front(), options)
                               : import_models(paths, options)));
  }
  const int tick_rate =
      given.tick_rate != 0 ? require_tick_rate(given.tick_rate) : BakeOptions().tick_rate;
  auto [imported, character] = take(import_character(paths.front(), tick_rate, options));
  tactus_model model = handle_for(std::move(imported));
  model.character = std::move(character);
  model.character_tick_rate = tick_rate;
  return model;
}

}  // namespace

tactus_status tactus_model_create(tactus_model** model) {
  return create(model, [] { return tactus_model(); });
}

void tactus_model_free(tactus_model* model) {
  delete model;
}

tactus_status tactus_model_import(const char* const* paths, size_t path_count,
                                  const tactus_import_options* options, tactus_model** model) {
  return create(
      model, [&] { return import_paths(paths_from_c(paths, path_count), read_if_given(options)); });
}

tactus_status tactus_model_list(const tactus_model* model, int64_t list, tactus_text* texts,
                                size_t* count) {
  return guard([&] {
    const Imported& imported = require(model, "the model").imported;
    switch (require_choice(list, TACTUS_LIST_MESH_WARNINGS, "a list that a model has")) {
      case TACTUS_LIST_NAMES:
        return write_list(texts, count, imported.model.clips,
                          [](const source::Clip& clip) { return text_to_c(clip.name); });
      case TACTUS_LIST_FILES:
        return write_list(texts, count, model->files, text_to_c);
      case TACTUS_LIST_WARNINGS:
        return write_list(texts, count, imported.warnings, text_to_c);
      default:
        return write_list(texts, count, imported.mesh_warnings, text_to_c);
    }
  });
}

tactus_status tactus_model_folder_open(const char* const* paths, size_t path_count,
                                       tactus_scan_progress on_progress, void* user,
                                       tactus_model_folder** folder) {
  return create(folder, [&] {
    const auto report = [&](std::size_t done, std::size_t count) {
      if (on_progress != nullptr) {
        on_progress(user, done, count);
      }
    };
    const ModelFolder opened = take(ModelFolder::open(paths_from_c(paths, path_count), report));
    std::vector<std::filesystem::path> files;
    std::ranges::transform(opened.models(), std::back_inserter(files), &ModelFolder::Model::file);
    return tactus_model_folder{opened, texts_of(files), opened.warnings()};
  });
}

void tactus_model_folder_free(tactus_model_folder* folder) {
  delete folder;
}

tactus_status tactus_model_folder_list(const tactus_model_folder* folder, int64_t list,
                                       tactus_text* texts, size_t* count) {
  return guard([&] {
    const tactus_model_folder& own = require(folder, "the folder");
    switch (require_choice(list, TACTUS_LIST_WARNINGS, "a list that a folder has")) {
      case TACTUS_LIST_NAMES:
        return write_list(texts, count, own.folder.models(),
                          [](const ModelFolder::Model& model) { return text_to_c(model.name); });
      case TACTUS_LIST_FILES:
        return write_list(texts, count, own.files, text_to_c);
      default:
        return write_list(texts, count, own.warnings, text_to_c);
    }
  });
}

tactus_status tactus_model_folder_import(const tactus_model_folder* folder, size_t index,
                                         tactus_model** model) {
  return create(model, [&] {
    const ModelFolder& own = require(folder, "the folder").folder;
    return handle_for(take(own.import(require_index(index, own.models().size(), "model"))));
  });
}
