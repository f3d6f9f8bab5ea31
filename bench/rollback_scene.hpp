#pragma once

#include <cstddef>
#include <vector>

#include "tactus/playback/world.hpp"

namespace tactus::bench {

struct SceneOptions {
  bool footstep_sounds = true;
  bool root_motion = false;
};

/// The sample character, with footsteps, game events and an event that has an undo.
Library make_soldier(const SceneOptions& options = {});

/// Entities that each run two controllers, and commands that depend only on the tick.
class RollbackScene {
 public:
  /// It runs long enough for the history and the pools to fill.
  RollbackScene(const Library& soldier, std::size_t entity_count, std::size_t commands_per_tick,
                Tick history);

  RollbackScene(const RollbackScene&) = delete;
  RollbackScene& operator=(const RollbackScene&) = delete;

  [[nodiscard]] World& world() { return world_; }
  [[nodiscard]] const std::vector<Entity>& entities() const { return entities_; }

  /// How often the handler has been called.
  [[nodiscard]] std::size_t event_count() const { return event_count_; }

  /// Advances, and gives that tick's commands.
  void run_tick();

  void roll_back_and_replay(Tick ticks);

 private:
  void give_command(std::uint64_t random);

  World world_;
  std::vector<Entity> entities_;
  std::size_t commands_per_tick_;
  std::size_t event_count_ = 0;
};

}  // namespace tactus::bench
