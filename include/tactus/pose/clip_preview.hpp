#pragma once

#include <optional>

#include "tactus/molang/program.hpp"
#include "tactus/pack/pack.hpp"
#include "tactus/playback/world.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus {

/// Poses one clip at any time, for a viewer or a test.
///
/// A Bedrock clip with a clock, a controller or a script depends on the ticks before. It is played
/// from tick 0, as by a game that sets the same variables on every tick, up to tick 1,000,000.
class ClipPreview {
 public:
  /// The clip must be one of the pack's, and any variables a Memory of the pack's program.
  ClipPreview(Pack pack, Clip clip, std::optional<molang::Memory> variables = {},
              SimdPath path = best_simd_path());

  /// Going back in time plays such a clip from the start again.
  Result<void> pose(Fixed time, ModelPose& out);

 private:
  Result<void> start();
  Result<void> play_to(Fixed time);
  Result<void> set_variables();
  Result<void> run_scripts_at_spawn();

  Pack pack_;
  Clip clip_;
  std::optional<molang::Memory> variables_;
  Poser poser_;
  std::optional<World> world_;
  Entity entity_;
  Sample sample_;
};

}  // namespace tactus
