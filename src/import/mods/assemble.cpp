#include "import/mods/assemble.hpp"

#include <set>

#include "import/mods/assembly.hpp"
#include "import/unique_names.hpp"

namespace tactus::detail::bedrock {
namespace {

namespace fs = std::filesystem;

void add_scripts(Assembly& assembly, std::span<const Located> controllers,
                 std::optional<source::Clip> visibility) {
  source::Model& model = assembly.model;
  const std::size_t visibility_index = model.clips.size();
  const bool has_visibility = visibility.has_value();
  if (has_visibility) {
    model.clips.push_back(std::move(*visibility));
  }
  make_names_unique(model.clips, "clip");
  std::optional<Located> entity;
  if (const SourceFile* file = assembly.choice.entity) {
    entity = {file->label(), description_of(assembly.read(*file))};
  }
  add_controllers(controllers, entity, model, assembly.warnings);
  if (has_visibility && model.bedrock->animate) {
    model.bedrock->animate->members.push_back({visibility_index});
  }
}

}  // namespace

Imported assemble(const FileIndex& index, const ModelChoice& choice, const ImportOptions& options) {
  Assembly assembly{index, choice, options};
  assembly.files.push_back(choice.main_file().path());
  std::optional<Project> project;
  std::optional<source::Clip> visibility;
  if (choice.file != nullptr && choice.file->kind == SourceFile::Kind::project) {
    const Json json = assembly.read(*choice.file);
    project = assembly.warnings.within(choice.file->label(), [&] {
      if (!is_bbmodel(json)) {
        refuse("this is not a Blockbench project");
      }
      return read_bbmodel(json, assembly.warnings);
    });
    build_from_project(assembly, *project);
  } else {
    visibility = build_from_geometry(assembly);
  }
  const std::vector<Located> controllers = add_clips(assembly, project ? &*project : nullptr);
  add_scripts(assembly, controllers, std::move(visibility));
  within(choice.main_file().label(), [&] { or_refuse(source::validate(assembly.model)); });

  std::set<fs::path> seen;
  std::erase_if(assembly.files, [&](const fs::path& file) { return !seen.insert(file).second; });
  return {.model = std::move(assembly.model),
          .warnings = assembly.warnings.take(),
          .files = std::move(assembly.files),
          .mesh_warnings = assembly.mesh_warnings.take()};
}

}  // namespace tactus::detail::bedrock
