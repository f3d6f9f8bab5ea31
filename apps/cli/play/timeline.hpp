#pragma once

#include <string>
#include <vector>

#include "cli/play/play_script.hpp"
#include "common/format.hpp"
#include "tactus/playback/event.hpp"
#include "tactus/playback/sample.hpp"

namespace tactus::apps {

/// A table for people: a column for each controller, and rows for the ticks in which something
/// happens.
class Timeline {
 public:
  Timeline(const Script& script, Tick last_tick);

  /// Before its sample is added: what happened in a tick, in order.
  void add_command(const ScriptLine& line);
  void add_event(const Event& event);

  void add_tick(Tick tick, Sample& sample);

  void print() const;

 private:
  Tick last_tick_;
  std::vector<std::string> controllers_;
  Table table_;
  std::vector<std::string> events_;

  /// The clips that showed in the tick before, to notice when a fade ends.
  std::vector<std::string_view> shown_;
  Motion motion_;
};

}  // namespace tactus::apps
