#pragma once

#include <filesystem>
#include <set>

#include "import/mods/file_index.hpp"

// Where the files of a model may lie.
namespace tactus::detail::bedrock {

/// The folder of the resource pack or of the mod's assets that a folder of models or entities is
/// in, or nothing if it is not laid out as one. Both are locations that end with a slash.
std::optional<std::string_view> pack_folder(std::string_view folder);

/// The files that might go with the models in a folder: those in it, and those in the usual folders
/// of its pack.
std::set<std::filesystem::path> files_near(const std::filesystem::path& folder);

/// The files among which a model that no entity describes has its clips and its texture.
class NearbyFiles {
 public:
  NearbyFiles(const FileIndex& index, const SourceFile& model) : index_(index), model_(model) {}

  /// Without those in another model's own folder. None if there are more than `most`, since a key
  /// that so many share tells nothing.
  [[nodiscard]] Files find(SourceFile::Kind kind, FileIndex::Topic topic, std::string_view key,
                           std::size_t most = 64) const;

  /// Those whose titles have some similarity() to the model's.
  [[nodiscard]] Files find_similar(SourceFile::Kind kind) const;

  /// Those beside the model, if it is the only one in its folder.
  [[nodiscard]] Files find_beside(SourceFile::Kind kind) const;

  /// Whether a geometry's file other than the model's has this name.
  [[nodiscard]] bool has_other_model(std::string_view title) const;

  /// Of files with one name, those beside the model or else in a folder named as the model's is.
  /// All of them if there are none such.
  [[nodiscard]] Files closest_of(Files files) const;

 private:
  [[nodiscard]] std::string_view scope() const;
  [[nodiscard]] bool is_another_models(const SourceFile& file) const;

  const FileIndex& index_;
  const SourceFile& model_;
};

/// Adds those that it does not have yet.
void add_files(Files& files, std::span<const SourceFile* const> more);

/// The first few, each with enough of its folders to tell it apart. The options take such a name.
std::string list_files(const Files& files);

}  // namespace tactus::detail::bedrock
