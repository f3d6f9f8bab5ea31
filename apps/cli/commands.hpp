#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/assignments.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/bake/crowd.hpp"
#include "tactus/bake/root_motion.hpp"
#include "tactus/import/import.hpp"
#include "tactus/math/fixed.hpp"
#include "tactus/math/result.hpp"
#include "tactus/pose/simd.hpp"

// Each command prints its result on standard output, and throws any failure for main() to print.
namespace tactus::apps {

struct BakeArguments {
  std::vector<std::string> inputs;
  std::string output;
  ImportOptions import_options;
  bool finds_companions = false;
  bool is_strict = false;
  BakeOptions options;
  std::optional<std::string> root_joint;
  RootChannels root_channels;
  bool has_crowd = false;
  CrowdOptions crowd_options;
};

struct InfoArguments {
  std::string pack;
  bool json = false;
};

struct PoseArguments {
  std::string pack;
  std::string clip;
  std::vector<Fixed> ticks;
  std::vector<Assignment> assignments;
  SimdPath path = best_simd_path();
  bool json = false;
};

struct PlayArguments {
  std::string pack;
  std::string script;
  Tick until = 0;
  bool json = false;
};

struct MolangArguments {
  std::string expression;
  std::vector<Assignment> assignments;
};

/// Guards against swapped arguments and stray wildcards, which would cost the user a source file.
bool is_among(const std::filesystem::path& file, std::span<const std::filesystem::path> files);

/// Whether the output is a folder, which takes a pack for each model.
bool bakes_folder(const BakeArguments& arguments);

/// Bakes one model as the arguments say, with its root motion and its crowd. It adds the warnings
/// of the import and of the bake to `warnings`, even if it fails. `label` names the model in them.
Result<Baked> bake_model(Imported imported, const std::string& label,
                         const BakeArguments& arguments, std::vector<std::string>& warnings);

void run_molang(const MolangArguments& arguments);
void run_play(const PlayArguments& arguments);
void run_bake(BakeArguments arguments);
void run_bake_folder(const BakeArguments& arguments);
void run_info(const InfoArguments& arguments);
void run_pose(const PoseArguments& arguments);

}  // namespace tactus::apps
