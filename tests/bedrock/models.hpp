#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "support/test_scene.hpp"
#include "tactus/import/import.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::test {

/// By name. Each is the text of a file.
using Files = std::map<std::string, std::string>;

/// A "root" with a "tip" a block above it.
extern const char* const stick_geometry;

Result<Imported> import_files(const Files& files, const ImportOptions& options = {});

Pack bake_path(const std::filesystem::path& path);

/// It has every feature, and the puppet's names for its clips and bones.
std::filesystem::path imp_folder();

/// With the puppet's property too, so that it can stand in for that in a random game.
Pack make_imp();

/// Each folder of JSON, and each .bbmodel. Empty without TACTUS_TEST_DATA.
std::vector<std::filesystem::path> real_bedrock_models();

/// The stick. Each argument is what goes between the braces of its file's one object: clips,
/// controllers, and the entity's scripts. Clips and controllers go by their own names.
Files stick_files(const std::string& clips, const std::string& controllers = "",
                  const std::string& scripts = "");
Pack stick_pack(const std::string& clips, const std::string& controllers = "",
                const std::string& scripts = "");

ModelPose pose_at(const Pack& pack, std::string_view clip, Fixed tick,
                  const std::map<std::string, double>& variables = {});

/// One stick in a world.
class StickScene : public TestScene {
 public:
  explicit StickScene(const Pack& pack, const WorldOptions& options = {});

  void set(std::string_view name, double value);
  double get(std::string_view name);

  /// How far the root has moved along z, in pixels.
  double shift();

 private:
  Rig rig_;
};

}  // namespace tactus::test
