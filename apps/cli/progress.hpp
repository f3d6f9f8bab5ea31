#pragma once

#include <chrono>
#include <string_view>

namespace tactus::apps {

/// Shows progress on standard error once work has gone on for a while: one line that is redrawn on
/// a terminal, and a line now and then in a log.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(std::string_view clip, double done);

 private:
  bool on_terminal_;
  bool drawn_ = false;
  std::chrono::steady_clock::time_point next_;
};

}  // namespace tactus::apps
