#include "import/mods/model_choice.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "import/mods/materials/render_controllers.hpp"
#include "import/mods/names.hpp"
#include "import/mods/nearby_files.hpp"
#include "math/text.hpp"

namespace tactus::detail::bedrock {
namespace {

using Kind = SourceFile::Kind;

/// An entity file that cannot be read has no geometry, and is refused in its own turn.
std::string role_in(const FileIndex& index, const SourceFile& entity, const std::string& geometry) {
  return catch_input_error(
             [&] { return role_of_geometry(description_of(index.parse(entity)), geometry); })
      .value_or("");
}

/// Those that mean this file's geometry by its name, and not another pack's.
Files entities_using(const FileIndex& index, const SourceFile& file, const std::string& geometry) {
  const std::string key = geometry_key(geometry);
  Files found;
  for (const SourceFile* entity :
       index.find_nearest(Kind::entity, FileIndex::Topic::uses, key, file)) {
    const auto meant = index.find_nearest(Kind::geometry, FileIndex::Topic::defines, key, *entity);
    if (std::ranges::count(meant, &file) != 0) {
      found.push_back(entity);
    }
  }
  return found;
}

/// Of those that use a geometry, the one that it was most likely made for, or null.
const SourceFile* entity_of(const FileIndex& index, const SourceFile& file,
                            const std::string& geometry) {
  const auto claim_of = [&](const SourceFile* entity) {
    return std::tuple(name_key(entity->title) == name_key(file.title),
                      (geometry_key(geometry) + '.').starts_with(geometry_key(entity->title) + '.'),
                      role_in(index, *entity, geometry) == "default", -std::ssize(entity->title));
  };
  const Files entities = entities_using(index, file, geometry);
  return entities.empty() ? nullptr : std::ranges::max(entities, {}, claim_of);
}

bool names_a_geometry(const SourceFile& entity) {
  return std::ranges::any_of(entity.uses,
                             [](const std::string& name) { return name.starts_with("geometry."); });
}

bool is_a_default(const FileIndex& index, const SourceFile& file, const std::string& geometry) {
  return std::ranges::any_of(entities_using(index, file, geometry), [&](const SourceFile* entity) {
    return role_in(index, *entity, geometry) == "default";
  });
}

/// A project's one geometry goes by the name of its file.
std::vector<ModelChoice> geometries_in(const Files& files) {
  std::vector<ModelChoice> found;
  for (const SourceFile* file : files) {
    if (file->kind == Kind::project) {
      found.push_back({file, file->file_name()});
    }
    for (const std::string& geometry : file->defines) {
      found.push_back({file, geometry});
    }
  }
  return found;
}

/// Most of a mod's geometries are called "geometry.unknown", so those go by their files' titles.
std::string name_among(const std::vector<ModelChoice>& models, const ModelChoice& model) {
  const bool is_shared = std::ranges::count(models, model.geometry, &ModelChoice::geometry) > 1;
  return is_shared ? model.file->title : model.geometry;
}

std::string list_geometries_of(const std::vector<ModelChoice>& models) {
  std::vector<std::string> names(models.size());
  for (std::size_t index = 0; index < std::min(models.size(), most_listed_names); ++index) {
    names[index] = name_among(models, models[index]);
  }
  return list_names(names);
}

ModelChoice geometry_named(const std::vector<ModelChoice>& models, const std::string& wanted) {
  for (const ModelChoice& model : models) {
    if (geometry_key(model.geometry) == geometry_key(wanted)) {
      return model;
    }
  }
  for (const ModelChoice& model : models) {
    if (name_key(model.file->title) == name_key(wanted)) {
      return model;
    }
  }
  refuse(models.front().file->label(), ": there is no geometry named ", quote(wanted), ", only ",
         list_geometries_of(models));
}

/// The first that is an entity's default, or else the first.
ModelChoice usual_geometry(const FileIndex& index, const std::vector<ModelChoice>& models) {
  const auto found = std::ranges::find_if(models, [&](const ModelChoice& model) {
    return is_a_default(index, *model.file, model.geometry);
  });
  return found != models.end() ? *found : models.front();
}

/// Whether the files hold another model than this one, its entity's geometries and its own project.
bool has_rivals(const FileIndex& index, const ModelChoice& chosen) {
  const auto is_rival = [&](const SourceFile& file) {
    if (file.kind == Kind::entity) {
      return &file != chosen.entity;
    }
    const auto is_entitys = [&](const std::string& geometry) {
      return chosen.entity != nullptr &&
             std::ranges::binary_search(chosen.entity->uses, geometry_key(geometry));
    };
    return (file.kind == Kind::geometry || file.kind == chosen.file->kind) &&
           &file != chosen.file && std::ranges::none_of(file.defines, is_entitys);
  };
  return std::ranges::any_of(index.files(), is_rival);
}

}  // namespace

ModelChoice choose_model_of(const FileIndex& index, const SourceFile& file,
                            const std::string& geometry) {
  if (file.kind == Kind::project) {
    return {&file};
  }
  if (file.kind == Kind::entity) {
    const Json table = description_of(index.parse(file))["geometry"];
    return {.geometry = table[geometry] ? table[geometry].text() : geometry, .entity = &file};
  }
  const std::vector<ModelChoice> models = geometries_in({&file});
  ModelChoice chosen =
      geometry.empty() ? usual_geometry(index, models) : geometry_named(models, geometry);
  chosen.entity = entity_of(index, file, chosen.geometry);
  return chosen;
}

ModelChoice choose_one_model(const FileIndex& index, const Files& named,
                             const std::string& geometry, Warnings& warnings) {
  Files files = index.of_kind(Kind::geometry);
  std::ranges::copy(index.of_kind(Kind::project), std::back_inserter(files));
  const std::vector<ModelChoice> models = geometries_in(files);
  ModelChoice chosen =
      geometry.empty() ? usual_geometry(index, models) : geometry_named(models, geometry);
  const Files entities = index.of_kind(Kind::entity);
  chosen.entity =
      entities.size() == 1 ? entities.front() : entity_of(index, *chosen.file, chosen.geometry);
  const auto named_entity = std::ranges::find(named, Kind::entity, &SourceFile::kind);
  if (named_entity != named.end() && std::ranges::count(named, chosen.entity) == 0) {
    chosen.entity = *named_entity;
    chosen.file = nullptr;
  }
  // With one geometry there is no doubt, even if the entity calls it something else.
  const bool must_ask_entity = chosen.entity != nullptr && models.size() > 1 && geometry.empty() &&
                               names_a_geometry(*chosen.entity) &&
                               role_in(index, *chosen.entity, chosen.geometry) != "default";
  if (chosen.file == nullptr || must_ask_entity) {
    chosen = choose_model_of(index, *chosen.entity, geometry);
  }

  const bool is_alone = chosen.file != nullptr && !has_rivals(index, chosen);
  for (const SourceFile& file : index.files()) {
    const bool is_own_project = file.kind == Kind::project && chosen.file != nullptr &&
                                files.size() == 2 && chosen.file->kind == Kind::geometry;
    if ((is_alone && (file.kind != Kind::project || is_own_project)) ||
        std::ranges::count(named, &file) != 0) {
      chosen.given.push_back(&file);
    }
  }
  if (geometry.empty() && chosen.file != nullptr && models.size() > 1 &&
      (!is_alone || chosen.entity == nullptr)) {
    warnings.add(chosen.file->label(), ": the geometry is ", quote(name_among(models, chosen)),
                 ", out of ", list_geometries_of(models),
                 "; --geometry chooses, and -o FOLDER/ bakes a pack for each");
  }
  Files others = entities;
  std::erase(others, chosen.entity);
  if (!others.empty() && named_entity == named.end() && chosen.entity != nullptr) {
    warnings.add(chosen.entity->label(), ": this is the entity, and not ", list_files(others),
                 "; bake an entity's file to choose it");
  }
  return chosen;
}

std::vector<ModelChoice> list_models(const FileIndex& index) {
  std::vector<ModelChoice> models;
  for (const SourceFile* entity : index.of_kind(Kind::entity)) {
    models.push_back({.entity = entity});
  }
  for (ModelChoice& model : geometries_in(index.of_kind(Kind::geometry))) {
    const auto is_baked_by = [&](const SourceFile* entity) {
      return entity->is_input && role_in(index, *entity, model.geometry) == "default";
    };
    if (std::ranges::none_of(entities_using(index, *model.file, model.geometry), is_baked_by)) {
      model.entity = entity_of(index, *model.file, model.geometry);
      models.push_back(std::move(model));
    }
  }
  for (const SourceFile* project : index.of_kind(Kind::project)) {
    models.push_back({project});
  }
  std::erase_if(models, [](const ModelChoice& model) { return !model.main_file().is_input; });
  return models;
}

}  // namespace tactus::detail::bedrock
