#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <vector>

#include "tactus/playback/world.hpp"

namespace tactus {

/// Runs a game with a rollback on every tick, to find what a replay does not repeat: usually a
/// command that depends on something that the game forgot to save.
class SyncTest {
 public:
  struct Game {
    /// Gives the commands of a tick that the World has just advanced to. The test ends the tick.
    std::function<Result<void>(Tick)> simulate;

    /// Takes the game's own state back to the end of a tick. It may be empty.
    std::function<void(Tick)> rewind;
  };

  /// The World must outlive this, and keep at least `depth` ticks of history.
  SyncTest(World& world, Tick depth, Game game);

  /// Runs one tick, then rewinds and replays. The error names the first tick, entity, controller
  /// and field that came out differently.
  Result<void> step();

 private:
  Result<void> run_tick(Tick tick);
  Result<void> replay(Tick tick, const std::vector<std::byte>& expected);

  World* world_;
  Tick depth_;
  Game game_;

  /// As the most recent ticks first ended, oldest first.
  std::deque<std::vector<std::byte>> saved_;
  std::vector<std::byte> replayed_;
};

}  // namespace tactus
