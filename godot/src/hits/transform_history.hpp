#pragma once

#include <algorithm>
#include <vector>

#include "bind/builtins.hpp"
#include "tactus/playback/command.hpp"

namespace tactus::godot {

/// Where a node was on each of its latest ticks. This is no part of the state, so floats may be in
/// it.
class TransformHistory {
 public:
  struct Entry {
    Tick tick = -1;
    gd::Transform3D transform;
    bool has_teleported = false;
  };

  /// It replaces the entry of a tick that has been run before, or of one that is too old to keep.
  Entry& at(Tick tick, Tick length) {
    entries_.resize(static_cast<std::size_t>(length) + 1);
    Entry& entry = entries_[index_of(tick)];
    entry = entry.tick == tick ? entry : Entry{tick};
    return entry;
  }

  /// The first that it has from `tick` to just before `end`, or null.
  [[nodiscard]] const Entry* find(Tick tick, Tick end) const {
    for (tick = std::max(tick, end - std::ssize(entries_)); tick < end; ++tick) {
      if (const Entry& entry = entries_[index_of(tick)]; entry.tick == tick) {
        return &entry;
      }
    }
    return nullptr;
  }

 private:
  [[nodiscard]] std::size_t index_of(Tick tick) const {
    return static_cast<std::size_t>(tick) % entries_.size();
  }

  std::vector<Entry> entries_;
};

}  // namespace tactus::godot
