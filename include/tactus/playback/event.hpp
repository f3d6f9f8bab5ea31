#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "tactus/pack/value.hpp"
#include "tactus/playback/entity.hpp"

namespace tactus {

enum class EventKind : std::uint8_t {
  /// A key of the clip, with its own name and arguments.
  key,
  sound,

  /// A key's undo, fired because its clip stopped or changed.
  reset,

  /// Named "loop": a wrap, or a ping-pong's turn.
  loop,

  /// Named "finish".
  finish,

  /// Named after a state machine's state.
  enter,
  exit,

  /// Named "start": a graph has started a clip that does not loop.
  start,
};

/// Why the handler is being called.
enum class Occasion : std::uint8_t {
  first,

  /// A game event in a tick that had already run before a rollback.
  replay,

  /// A rollback is taking back an event that has an undo. Or a load, or an entity that enters or
  /// leaves a client's range, is balancing the outstanding calls. The name is the one to call now.
  undo,

  /// A cosmetic event was played, and the replay went by without it.
  cancel,
};

/// Its text and arguments live as long as the World.
struct Event {
  EventKind kind = EventKind::key;
  Occasion occasion = Occasion::first;
  bool cosmetic = false;
  std::string_view name;
  std::span<const Value> arguments;
  Tick tick = 0;
  Entity entity;
  std::string_view controller;

  /// For `enter` and `exit`, the machine.
  std::string_view clip;

  /// For a key of a nested clip, "track/clip" for each level.
  std::string_view path;

  /// The play that it belongs to: the tick in which it was applied, and its place in that tick.
  Tick played_at = 0;
  std::uint32_t ordinal = 0;

  /// Grows on each wrap, turn, reversal and seek of that play.
  std::uint32_t pass = 0;
  std::uint32_t key = 0;

  /// The name that takes this one back, if it has one.
  std::string_view undo;

  /// A hash of all that identifies it, which is the same on every machine and in a replay. An undo
  /// or a cancel has that of the event that it takes back.
  [[nodiscard]] std::uint64_t id() const;
};

}  // namespace tactus
