#pragma once

#include <chrono>
#include <string_view>

namespace tactus::apps {

/// Shows progress on standard error once the work has gone on for a while: one line that is redrawn
/// on a terminal, and a line now and then in a log.
class ProgressLine {
 public:
  ProgressLine();
  ~ProgressLine() { clear(); }

  /// `done` is from 0 to 1.
  void show(std::string_view activity, double done, std::string_view item);

  /// Call it before printing anything else.
  void clear();

 private:
  bool is_on_terminal_;
  bool is_shown_ = false;
  std::chrono::steady_clock::time_point due_;
};

}  // namespace tactus::apps
