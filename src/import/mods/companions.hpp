#pragma once

#include <memory>

#include "import/mods/file_index.hpp"
#include "tactus/import/import.hpp"

namespace tactus::detail::bedrock {

/// Imports a geometry, a project or an entity, with the files near it that are its own. Models of
/// one pack share a single look at its files, so a reader must not outlast changes to them.
class CompanionReader {
 public:
  /// It throws a InputError.
  Imported import(const std::filesystem::path& file, const ImportOptions& options);

 private:
  /// Of the last pack.
  std::unique_ptr<FileIndex> index_;
  std::string folder_;
};

/// The files that the options name by their paths, which may lie anywhere.
std::vector<std::filesystem::path> files_named_by(const ImportOptions& options);

}  // namespace tactus::detail::bedrock
