#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace tactus::godot {

/// Numbers, since a pointer to freed memory cannot be added to.
struct AddressRange {
  std::uintptr_t start = 0;
  std::uintptr_t end = 0;
};

/// Hides a player's cache misses behind the tick of the player before it.
///
/// A frame of the engine leaves nothing of hundreds of players in the cache, and waiting for memory
/// then takes longer than animating. But they tick in the same order every frame. So each notes
/// what it reads, and fetches what was noted after it last time.
class Prefetcher {
 public:
  static constexpr std::size_t max_notes = 31;

  /// Returns false, and does nothing, if this player was also the last to tick.
  bool take_turn();

  /// For the turn that has just been taken. It is only a hint, so the memory may be freed.
  static void note(std::span<const std::span<const std::byte>> memory);

  /// Fetches the next player's memory, up to `count` of its notes at a time. Asking for it all at
  /// once would stall the processor.
  static void fetch(std::size_t count = max_notes);

  /// Fetches a few lines of that at each call, between calls that wait for memory themselves.
  class Interleaved {
   public:
    Interleaved();
    void fetch_some() const;

   private:
    std::span<AddressRange>& unfetched_;
  };

 private:
  /// Its last, among all the turns of its thread. Zero is none.
  std::uint64_t number_ = 0;
};

}  // namespace tactus::godot
