#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "tactus/math/fixed.hpp"

namespace tactus::detail {

/// Where in its tick a state was saved: after this many of that tick's logged events.
struct SavePoint {
  Tick tick = 0;

  /// The checksum of the saved bytes.
  std::uint64_t state = 0;
  std::size_t undoable = 0;
  std::size_t cosmetic = 0;
};

/// A game may give more commands in a tick after saving it. Loading that state must then take back
/// their events too, which only the place of the save can tell from the earlier ones.
class SavePoints {
 public:
  void add(const SavePoint& point);

  /// Says that an event has been logged. Only a save point with one after it is worth keeping.
  void note_event(Tick tick) {
    if (!newest_.empty()) {
      keep_newest(tick);
    }
  }

  [[nodiscard]] std::optional<SavePoint> find(Tick tick, std::uint64_t state) const;

  void forget_through(Tick tick) {
    std::erase_if(kept_, [&](const SavePoint& point) { return point.tick <= tick; });
  }

 private:
  void keep_newest(Tick tick);

  /// All of one tick, with no event since.
  std::vector<SavePoint> newest_;
  std::vector<SavePoint> kept_;
};

}  // namespace tactus::detail
