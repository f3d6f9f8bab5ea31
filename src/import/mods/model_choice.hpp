#pragma once

#include <string>
#include <vector>

#include "import/mods/file_index.hpp"
#include "import/warnings.hpp"

// Which model, of those that some files hold.
namespace tactus::detail::bedrock {

struct ModelChoice {
  /// A geometry's file or a project. Null if the entity's render controllers choose.
  const SourceFile* file = nullptr;

  /// Which of the file's geometries.
  std::string geometry;
  const SourceFile* entity = nullptr;

  /// Animations, controllers and projects that are its own, whatever they are called.
  Files given;

  /// The file that stands for it in messages.
  [[nodiscard]] const SourceFile& main_file() const { return file != nullptr ? *file : *entity; }
};

/// The model of one geometry, project or entity file. `geometry` may be empty.
ModelChoice choose_model_of(const FileIndex& index, const SourceFile& file,
                            const std::string& geometry);

/// One model from all of the files, of which the user named `named`. It warns if there are others.
ModelChoice choose_one_model(const FileIndex& index, const Files& named,
                             const std::string& geometry, Warnings& warnings);

/// Each entity, each geometry that is no entity's default, and each project.
std::vector<ModelChoice> list_models(const FileIndex& index);

}  // namespace tactus::detail::bedrock
