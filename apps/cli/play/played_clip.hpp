#pragma once

#include <optional>

#include "tactus/molang/program.hpp"
#include "tactus/pack/pack.hpp"
#include "tactus/playback/world.hpp"

namespace tactus::apps {

/// Whether a Bedrock clip's pose depends on the ticks before it: through its clock, a controller
/// or a script.
bool depends_on_history(const Pack& pack, const Clip& clip);

/// Plays a Bedrock clip in a World from tick 0, for a host that sets the same values on every tick.
class PlayedClip {
 public:
  /// The pack must outlive it.
  PlayedClip(const Pack& pack, const Clip& clip, molang::Memory given)
      : pack_(pack), clip_(clip), given_(std::move(given)) {}

  /// The sample lasts until the next call. An earlier time plays from the start again.
  Result<const Sample*> sample_at(Fixed time);

 private:
  void start();
  void set_variables();
  void show_scripts_at_spawn();

  const Pack& pack_;
  const Clip& clip_;
  molang::Memory given_;
  std::optional<World> world_;
  Entity entity_;
  Sample sample_;
};

}  // namespace tactus::apps
