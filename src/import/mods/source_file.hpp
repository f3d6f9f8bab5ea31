#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "import/json.hpp"
#include "tactus/flipbook/picture.hpp"

namespace tactus::detail::bedrock {

/// As much of a file as pairing needs, so that a whole mod's can be kept in memory.
struct SourceFile {
  enum class Kind : std::uint8_t {
    geometry,
    project,
    entity,
    animations,
    controllers,
    render_controllers,
    materials,
    picture,

    /// It looks like one of the above, but cannot be read.
    broken,
  };

  [[nodiscard]] std::filesystem::path path() const { return {given_path}; }
  [[nodiscard]] std::string file_name() const { return location.substr(folder().size()); }

  /// With the last slash.
  [[nodiscard]] std::string_view folder() const {
    return std::string_view(location).substr(0, location.rfind('/') + 1);
  }

  /// The path as messages show it.
  [[nodiscard]] std::string label() const;

  Kind kind = Kind::broken;
  std::filesystem::path::string_type given_path;

  /// The absolute path, with forward slashes.
  std::string location;
  std::string title;

  /// The geometries, clips, controllers or materials in it.
  std::vector<std::string> defines;

  /// For an entity, the geometries, clips and controllers that it names. For animations, the bones
  /// that they move. In lower case.
  std::vector<std::string> uses;

  /// Of a picture, where its header says.
  PictureSize size;

  /// If not, it is only there for the inputs' models to use.
  bool is_input = true;

  /// Why it is broken.
  std::string fault;
};

/// Tells a file's kind by what it holds. Nothing if it is no part of a model.
std::optional<SourceFile> scan_file(const std::filesystem::path& file);

/// Adds those of the files that are.
void scan_files(std::span<const std::filesystem::path> paths, std::deque<SourceFile>& files);

/// The same, but passes over those that it has. The paths must be whole.
void scan_new_files(std::set<std::filesystem::path> paths, std::deque<SourceFile>& files);

/// It throws an InputError, which names the file.
Json parse_file(const std::filesystem::path& file);

/// What an entity's or an attachable's file says of it.
Json description_of(const Json& file);

/// Absolute, and with no dots for folders.
std::filesystem::path whole_path(const std::filesystem::path& path);

/// The same as text, with forward slashes.
std::string location_of(const std::filesystem::path& path);

}  // namespace tactus::detail::bedrock
