#pragma once

#include <cstdint>

#include "pack/tracks.hpp"
#include "tactus/math/fixed.hpp"
#include "tactus/playback/event.hpp"

namespace tactus::detail {

/// An event as indices. All but `tick` and the pairing make its identity.
struct EventRecord {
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

  /// Whether it makes the call of the clip's `paired_key` outstanding, or takes that back.
  bool makes_call = false;
  std::uint32_t paired_key = none;
};

/// The same for one event in any run of the same ticks, even if it comes in another tick.
std::uint64_t identity_of(const EventRecord& record);

struct Registry;

/// `key` is what Registry::key_of() gives.
Event event_of(const EventRecord& record, const EventKey* key, const Registry& registry,
               Occasion occasion);

/// Makes a key's record refer to another registry's library of the same name. Returns false if
/// that has no such key. The registries must have the same controller names.
bool translate_record(EventRecord& record, const Registry& from, const Registry& to);

}  // namespace tactus::detail
