#pragma once

#include <vector>

#include "net/wire/numbering.hpp"
#include "playback/events/event_record.hpp"
#include "tactus/net/client.hpp"

namespace tactus::detail {

/// What a client's handlers have yet to be given.
struct Notifications {
  struct Fired {
    Key key = 0;
    EventRecord record;
    Occasion occasion = Occasion::first;

    /// Its tick, but never less than that of the entity's event before. Entities merge by this.
    Tick order = 0;
  };

  struct Loss {
    Key key = 0;
    std::uint64_t count = 0;
  };

  struct ConfirmedState {
    Key key = 0;
    Tick tick = 0;
    std::vector<std::byte> bytes;
  };

  std::vector<Fired> events;
  std::vector<Correction> corrections;
  std::vector<Loss> losses;

  /// Only while they are wanted.
  std::vector<ConfirmedState> states;
  bool wants_states = false;
};

}  // namespace tactus::detail
