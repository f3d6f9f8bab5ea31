#include "cli/progress.hpp"

#include <iostream>

#include <unistd.h>

#include "math/text.hpp"

namespace tactus::apps {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr std::string_view erase_line = "\r\x1b[K";

}  // namespace

Progress::Progress()
    : on_terminal_(isatty(STDERR_FILENO) != 0), next_(Clock::now() + (on_terminal_ ? 300ms : 1s)) {}

Progress::~Progress() {
  if (drawn_) {
    std::cerr << erase_line;
  }
}

void Progress::show(std::string_view clip, double done) {
  const Clock::time_point now = Clock::now();
  if (now < next_) {
    return;
  }
  next_ = now + (on_terminal_ ? 100ms : 2s);
  const std::string line = "Baking: " + std::to_string(static_cast<int>(done * 100)) + "% (" +
                           detail::printable(clip.substr(0, 48)) + ')';
  if (on_terminal_) {
    std::cerr << erase_line << line;
    drawn_ = true;
  } else {
    std::cerr << line << '\n';
  }
}

}  // namespace tactus::apps
