#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "tactus/math/fixed.hpp"

namespace tactus::detail {

/// Where in its tick a state was saved: after this many of that tick's logged events.
struct Bookmark {
  Tick tick = 0;

  /// The checksum of the saved bytes.
  std::uint64_t state = 0;
  std::size_t undoable = 0;
  std::size_t cosmetic = 0;
};

/// A game may give more commands in a tick after saving it. Loading that state must then take back
/// their events too, which only the place of the save can tell from the earlier ones.
class Bookmarks {
 public:
  void add(const Bookmark& bookmark);

  /// Says that an event has been logged. Only a bookmark with one after it is worth keeping.
  void note_event(Tick tick) {
    if (!newest_.empty()) {
      keep_newest(tick);
    }
  }

  [[nodiscard]] std::optional<Bookmark> find(Tick tick, std::uint64_t state) const;

  void forget_through(Tick tick) {
    std::erase_if(kept_, [&](const Bookmark& bookmark) { return bookmark.tick <= tick; });
  }

 private:
  void keep_newest(Tick tick);

  /// All of one tick, with no event since.
  std::vector<Bookmark> newest_;
  std::vector<Bookmark> kept_;
};

}  // namespace tactus::detail
