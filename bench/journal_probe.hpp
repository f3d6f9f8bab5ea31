#pragma once

#include <cstdint>
#include <vector>

#include "playback/history/history.hpp"
#include "rollback_scene.hpp"

namespace tactus::bench {

/// A World saves each change as it makes it, so it has no step that could be timed. This repeats
/// that part of a battle's work by itself, on a second History.
class JournalProbe {
 public:
  JournalProbe(RollbackScene& scene, Tick history);

  /// Runs the battle, for its effect on the caches, and takes up the changes of a recorded tick.
  void run_tick();

  /// All that is done only for the history: journals the records that those changes replace,
  /// and drops the oldest tick.
  void save_tick();

  [[nodiscard]] double changes_per_tick() const;

 private:
  struct Change {
    Entity entity;
    detail::EntityState state;
  };

  void write(const std::vector<Change>& changes);

  RollbackScene& scene_;
  Tick history_length_;
  detail::History history_;
  std::vector<std::vector<Change>> recording_;
  const std::vector<Change>* changes_ = nullptr;
  std::vector<std::uint32_t> slots_;
};

}  // namespace tactus::bench
