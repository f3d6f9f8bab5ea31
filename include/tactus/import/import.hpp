#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "tactus/math/result.hpp"
#include "tactus/source/model.hpp"

namespace tactus {

struct Imported {
  source::Model model;

  /// What was left out or renamed. Each names its file.
  std::vector<std::string> warnings;

  /// Every file that was read, buffers included.
  std::vector<std::filesystem::path> files;
};

/// Reads a glTF 2 or GLB file, telling which from its contents. Errors name the file.
Result<Imported> import_model(const std::filesystem::path& file);

/// Reads files, and the models in folders, into one model. The first file with a mesh gives the
/// rig, skins and meshes, and every file adds its clips, matching joints by name.
Result<Imported> import_models(std::span<const std::filesystem::path> inputs);

/// Whether the name ends in .gltf or .glb, in any letter case.
bool has_model_extension(const std::filesystem::path& file);

}  // namespace tactus
