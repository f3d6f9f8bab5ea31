#pragma once

#include <cstddef>
#include <limits>
#include <streambuf>
#include <string>

namespace tactus::apps {

/// While it lasts, std::cout prints nothing until it is flushed. So a command that fails, or runs
/// out of memory, leaves no half of a result.
class HeldOutput : private std::streambuf {
 public:
  HeldOutput();
  HeldOutput(const HeldOutput&) = delete;
  HeldOutput& operator=(const HeldOutput&) = delete;

  /// Drops what has not been flushed.
  ~HeldOutput() override;

  /// For a command whose output has no bound, and whose own memory does not grow. Past 4 MiB, it is
  /// printed as it comes. The memory that held it is then free for the rest of the command.
  void allow_streaming();

 private:
  std::streamsize xsputn(const char* text, std::streamsize count) override;
  int_type overflow(int_type character) override;
  int sync() override;

  std::streambuf* original_;
  std::string held_;
  std::size_t most_held_ = std::numeric_limits<std::size_t>::max();
};

}  // namespace tactus::apps
