#pragma once

#include <functional>
#include <memory>

#include "tactus/playback/world.hpp"

namespace tactus {
namespace detail {
struct SyncTestData;
}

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

  /// The World must keep at least `depth` ticks of history. The test follows it if it is moved, and
  /// fails once it has been destroyed.
  SyncTest(World& world, Tick depth, Game game);

  SyncTest(SyncTest&& other) noexcept;
  SyncTest& operator=(SyncTest&& other) noexcept;
  ~SyncTest();

  /// Runs one tick, then rewinds and replays. The error names the first tick, entity, controller
  /// and field that came out differently.
  Result<void> step();

 private:
  std::unique_ptr<detail::SyncTestData> data_;
};

}  // namespace tactus
