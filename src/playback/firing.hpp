#pragma once

#include <cstdint>

#include "tactus/math/fixed.hpp"
#include "tactus/playback/event.hpp"

namespace tactus::detail {

/// An event as indices. All but `tick` make its identity.
struct Firing {
  Tick tick = 0;
  Tick played_at = 0;
  Entity entity;
  std::uint32_t library = 0;
  std::uint32_t controller = 0;

  /// A clip and one of its keys, or a machine and one of its states.
  std::uint32_t subject = 0;
  std::uint32_t key = 0;
  std::uint32_t ordinal = 0;
  std::uint32_t pass = 0;
  EventKind kind = EventKind::key;
};

struct EventKey;
struct Registry;

/// `key` is what Registry::key_of() gives.
Event event_of(const Firing& firing, const EventKey* key, const Registry& registry,
               Occasion occasion);

}  // namespace tactus::detail
