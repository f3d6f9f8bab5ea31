#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tactus/bake/bake.hpp"
#include "tactus/bake/root_motion.hpp"
#include "tactus/math/fixed.hpp"
#include "tactus/math/result.hpp"
#include "tactus/pose/simd.hpp"

// Each command prints its result on standard output, and returns any failure for main() to print.
namespace tactus::apps {

struct BakeArguments {
  std::vector<std::string> inputs;
  std::string output;
  BakeOptions options;
  std::optional<std::string> root_joint;
  RootChannels root_channels;
};

struct InfoArguments {
  std::string pack;
  bool json = false;
};

struct PoseArguments {
  std::string pack;
  std::string clip;
  std::vector<Fixed> ticks;
  SimdPath path = best_simd_path();
  bool json = false;
};

struct PlayArguments {
  std::string pack;
  std::string script;
  Tick until = 0;
  bool json = false;
};

Result<void> run_play(const PlayArguments& arguments);
Result<void> run_bake(const BakeArguments& arguments);
Result<void> run_info(const InfoArguments& arguments);
Result<void> run_pose(const PoseArguments& arguments);

}  // namespace tactus::apps
