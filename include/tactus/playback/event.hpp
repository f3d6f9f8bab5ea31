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

  /// A key's undo, owed because its clip stopped or changed.
  reset,

  /// Named "loop": a wrap, or a ping-pong's turn.
  loop,

  /// Named "finish".
  finish,

  /// Named after a state machine's state.
  enter,
  exit,
};

/// Why the handler is being called.
enum class Occasion : std::uint8_t {
  first,

  /// A game event in a tick that had already run before a rollback.
  replay,

  /// A rollback is taking back an event that has an undo. The name is the one to call now.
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

  /// The same on every machine and in a replay, and different for each event. An undo or a cancel
  /// has that of the event that it takes back.
  std::uint64_t id = 0;
};

}  // namespace tactus
