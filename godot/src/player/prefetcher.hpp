#pragma once

#include <cstdint>

#include "playback/world/prefetch_list.hpp"

namespace tactus::godot {

/// Hides a player's cache misses behind the tick of the player before it.
///
/// A frame of the engine leaves nothing of hundreds of players in the cache, and waiting for memory
/// then takes longer than animating. But they tick in the same order every frame. So each notes
/// what it reads, and fetches what was noted after it last time.
class Prefetcher {
 public:
  /// Returns a footprint to fill in, or null if this player was also the last to tick.
  PrefetchList* take_turn();

 private:
  /// Its last, among all the turns of its thread. Zero is none.
  std::uint64_t turn_ = 0;
};

}  // namespace tactus::godot
