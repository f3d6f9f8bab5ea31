#pragma once

#include <filesystem>
#include <memory>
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

  /// Warnings about how the meshes look, which matter only to a crowd.
  std::vector<std::string> mesh_warnings;
};

struct ImportOptions {
  /// Which Bedrock geometry to take, with or without its "geometry.". Unless given, it is the
  /// entity's default, or else the first.
  std::string geometry;

  /// A Bedrock model's picture, by its path, its file's name, or the entity's name for it. Unless
  /// given, it is searched for.
  std::string texture;

  /// The same for its animation files.
  std::vector<std::string> animations;
};

/// Reads one model file, telling its format from its contents. Errors name the file.
Result<Imported> import_model(const std::filesystem::path& file);

/// Reads files, and those in folders, into one model.
///
/// Of glTF files, the first with a mesh gives the rig, skins and meshes, and every file adds its
/// clips, matching joints by name. Of Bedrock, GeckoLib and Blockbench files, one geometry gives
/// the rig and the mesh, and the rest add their clips, controllers, scripts and texture. The files
/// of a folder's other models are left out.
Result<Imported> import_models(std::span<const std::filesystem::path> inputs,
                               const ImportOptions& options = {});

/// Reads a .bbmodel, a Bedrock geometry or a client entity, with the files that belong to it from
/// among those beside it and in its resource pack.
Result<Imported> import_bedrock_model(const std::filesystem::path& file,
                                      const ImportOptions& options = {});

/// import_bedrock_model() for many models. Those of one resource pack share one scan of its files,
/// so make a new importer after the files change.
class BedrockImporter {
 public:
  Result<Imported> import(const std::filesystem::path& file, const ImportOptions& options = {});

 private:
  struct Scan;

  std::shared_ptr<const Scan> last_scan_;
};

/// The files whose change might change what import_bedrock_model() gives, in order. It reads none.
Result<std::vector<std::filesystem::path>> possible_companions(const std::filesystem::path& file);

/// Whether the name ends in .gltf, .glb, .bbmodel or .json, in any letter case.
bool has_model_extension(const std::filesystem::path& file);

}  // namespace tactus
