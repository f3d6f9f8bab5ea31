#pragma once

#include <deque>
#include <list>
#include <map>
#include <span>

#include "import/mods/materials/uv_coverage.hpp"
#include "import/mods/source_file.hpp"

namespace tactus::detail::bedrock {

using Files = std::vector<const SourceFile*>;

/// The files of one or many models, found by what they hold and what they are called. A search
/// takes time by what it finds, and not by how many files there are.
class FileIndex {
 public:
  /// What a key is.
  enum class Topic : std::uint8_t {
    /// One of a file's `defines`, or of its `uses`.
    defines,
    uses,

    /// The name_key() of its title, or one of its name_fragments().
    name,
    fragment,

    /// The name_key() of the "bat" in a clip named "animation.bat.fly".
    subject,

    /// A picture's size_key().
    size,

    /// The location of its folder, or the name_key() of that one's name.
    folder,
    folder_name,
  };

  explicit FileIndex(std::deque<SourceFile> files);
  FileIndex(const FileIndex&) = delete;
  FileIndex& operator=(const FileIndex&) = delete;

  /// These two keep the order that the files were given in.
  [[nodiscard]] const std::deque<SourceFile>& files() const { return files_; }
  [[nodiscard]] Files of_kind(SourceFile::Kind kind) const;

  /// Those under a folder, in order of location. Keys ignore case.
  [[nodiscard]] std::span<const SourceFile* const> find(SourceFile::Kind kind, Topic topic,
                                                        std::string_view key,
                                                        std::string_view folder = {}) const;

  /// The same, but only those in the smallest folder around `near` that has any.
  [[nodiscard]] std::span<const SourceFile* const> find_nearest(SourceFile::Kind kind, Topic topic,
                                                                std::string_view key,
                                                                const SourceFile& near) const;

  /// The nearest file that defines a name, or null.
  [[nodiscard]] const SourceFile* find_definition(SourceFile::Kind kind, std::string_view name,
                                                  const SourceFile& near) const;

  /// Null if it is not among the files.
  [[nodiscard]] const SourceFile* find_file(const std::filesystem::path& path) const;

  /// It throws an InputError. The last few are kept, since models share files.
  [[nodiscard]] Json parse(const SourceFile& file) const;

  /// A picture's painted_texels(), or none if it is damaged. These are kept too, since the same
  /// pictures are tried for many models.
  [[nodiscard]] TexelMask paint_of(const SourceFile& picture, PictureSize size) const;

  static std::string size_key(PictureSize size);

 private:
  std::deque<SourceFile> files_;
  Files by_location_;
  std::map<SourceFile::Kind, Files> by_kind_;

  /// Sorted by hash, and then by the file's location.
  std::vector<std::uint64_t> hashes_;
  Files hashed_files_;

  /// The newest is first.
  mutable std::list<std::pair<const SourceFile*, Json>> parsed_;
  mutable std::map<std::pair<const SourceFile*, std::string>, TexelMask> paints_;
};

/// The parent of a folder. Both end with a slash, and above the top it is empty.
std::string_view folder_above(std::string_view folder);

/// A folder's own name, in lower case.
std::string last_name_of(std::string_view folder);

}  // namespace tactus::detail::bedrock
