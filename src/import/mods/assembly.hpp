#pragma once

#include "import/bedrock/bbmodel.hpp"
#include "import/bedrock/controllers.hpp"
#include "import/mods/model_choice.hpp"
#include "tactus/import/import.hpp"

namespace tactus::detail::bedrock {

/// One model while it is put together from its files.
struct Assembly {
  /// Notes the file as one of the model's.
  Json read(const SourceFile& file) {
    files.push_back(file.path());
    return index.parse(file);
  }

  const FileIndex& index;
  const ModelChoice& choice;
  const ImportOptions& options;

  source::Model model;
  std::vector<std::filesystem::path> files;
  Warnings warnings;
  Warnings mesh_warnings;
};

// The steps, in order. One of the first two gives a model its rig, its mesh and its materials.

/// From its geometry, as its entity's render controllers draw it if it has any. Returns the clip
/// that shows and hides its parts, if it needs one.
std::optional<source::Clip> build_from_geometry(Assembly& assembly);

/// It takes the project's geometry.
void build_from_project(Assembly& assembly, Project& project);

/// Gives a model that has its rig the clips of its animation files and its projects. Returns the
/// controllers that go with them. `project` is the model's own, or null.
std::vector<Located> add_clips(Assembly& assembly, Project* project);

}  // namespace tactus::detail::bedrock
